import { randomUUID } from 'node:crypto';
import kafkajs, { type CompressionTypes, type Message, type Producer } from 'kafkajs';
import { eventually } from './eventually.js';

/** An event, a record's exact bytes, or null for a record with no value. */
export type Publishable = object | string | Buffer | null;

const valueOf = (event: Publishable) =>
  event === null || typeof event === 'string' || Buffer.isBuffer(event) ? event : JSON.stringify(event);

/** An installation's topics as another team sees them: through plain kafkajs, with none of our code. */
export class OutsideKafka {
  readonly client;
  readonly #prefix;
  #producer?: Promise<Producer>;

  constructor(brokers: string[], prefix: string) {
    this.client = new kafkajs.Kafka({
      brokers,
      connectionTimeout: 10_000,
      logLevel: kafkajs.logLevel.NOTHING,
    });
    this.#prefix = prefix;
  }

  /** Publishes to `events` in one request. `more` can fix the records' partition or key. */
  async publish(
    events: Publishable | Publishable[],
    more: Partial<Message> = {},
    compression?: CompressionTypes,
  ) {
    this.#producer ??= this.#connectProducer();
    const messages = [events].flat().map((event) => ({ value: valueOf(event), ...more }));
    return (await this.#producer).send({ topic: `${this.#prefix}events`, acks: -1, messages, compression });
  }

  async #connectProducer() {
    const producer = this.client.producer({
      allowAutoTopicCreation: false,
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
    await producer.connect();
    return producer;
  }

  async administer<Result>(work: (admin: kafkajs.Admin) => Promise<Result>) {
    const admin = this.client.admin();
    await admin.connect();
    return work(admin).finally(() => admin.disconnect());
  }

  /** The installation's topics, without their prefix. */
  async topics() {
    const names = await this.administer((admin) => admin.listTopics());
    return names
      .filter((name) => name.startsWith(this.#prefix))
      .map((name) => name.slice(this.#prefix.length));
  }

  /** Every record that the topics hold now. */
  async read(...topics: string[]) {
    const names = topics.map((topic) => this.#prefix + topic);
    const unread = new Map<string, number>();
    await this.administer(async (admin) => {
      for (const name of names) {
        for (const { partition, low, high } of await admin.fetchTopicOffsets(name)) {
          if (low !== high) unread.set(`${name}/${partition}`, Number(high));
        }
      }
    });

    const records: ReturnType<typeof recordOf>[] = [];
    if (unread.size === 0) return records;
    const consumer = this.client.consumer({
      groupId: `${this.#prefix}${randomUUID()}`,
      maxWaitTimeInMs: 100,
    });
    consumer.on(consumer.events.END_BATCH_PROCESS, ({ payload: { topic, partition, lastOffset } }) => {
      const key = `${topic}/${partition}`;
      if (Number(lastOffset) + 1 >= (unread.get(key) ?? 0)) unread.delete(key);
    });
    try {
      await consumer.subscribe({ topics: names, fromBeginning: true });
      await consumer.run({
        autoCommit: false,
        eachMessage: async ({ topic, partition, message }) =>
          void records.push(recordOf(topic.slice(this.#prefix.length), partition, message)),
      });
      await eventually(() => {
        if (unread.size > 0) throw new Error(`Did not reach the end of ${[...unread.keys()].join(', ')}`);
      });
    } finally {
      await consumer.disconnect();
    }
    return records;
  }

  async close() {
    await (await this.#producer)?.disconnect();
  }

  async deleteTopics() {
    const topics = (await this.topics()).map((topic) => this.#prefix + topic);
    await this.administer((admin) => admin.deleteTopics({ topics, timeout: 30_000 }));
  }
}

function recordOf(topic: string, partition: number, message: kafkajs.KafkaMessage) {
  const value = message.value ?? Buffer.alloc(0);
  const headBytes = value.indexOf('\n') + 1 || value.length;
  return {
    topic,
    partition,
    offset: Number(message.offset),
    timestamp: Number(message.timestamp),
    key: message.key?.toString(),
    value,
    /** The first line, parsed. */
    get head() {
      return JSON.parse(value.toString('utf8', 0, headBytes));
    },
    payload: value.subarray(headBytes),
  };
}
