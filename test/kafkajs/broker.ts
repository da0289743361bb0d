import { randomUUID } from 'node:crypto';
import type { Batch, ConsumerConfig } from 'kafkajs';
import { afterAll, beforeAll, inject } from 'vitest';
import { kafkajs } from '../../libs/kafka/src/kafkajs/index.js';
import { eventually } from '../support/eventually.js';

export type FetchedBatch = Batch & { fetchedOffset: string };

export const messagesOf = (batches: Batch[]) => batches.flatMap(({ messages }) => messages);
export const valuesOf = (batches: Batch[]) => messagesOf(batches).map(({ value }) => String(value));
export const spansOf = (batches: FetchedBatch[]) =>
  batches.map((batch) => `${batch.fetchedOffset}-${batch.lastOffset()}: ${valuesOf([batch]).join()}`);

/** The patched client on the suite's broker, with new topics that have the given settings. */
export function brokerWith<Name extends string>(
  settings: Record<Name, Record<string, string>>,
  numPartitions = 1,
) {
  const brokers = inject('kafkaBrokers');
  const kafka = new kafkajs.Kafka({
    brokers: brokers.split(','),
    connectionTimeout: 10_000,
    retry: { retries: 20, initialRetryTime: 100, maxRetryTime: 1000 },
    logLevel: kafkajs.logLevel.NOTHING,
  });
  const admin = kafka.admin();
  const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  const names = Object.keys(settings) as Name[];
  const topics = Object.fromEntries(names.map((name) => [name, `${name}-${randomUUID()}`]));

  beforeAll(async () => {
    await Promise.all([admin.connect(), producer.connect()]);
    await admin.createTopics({
      waitForLeaders: false,
      topics: names.map((name) => ({
        topic: topics[name],
        numPartitions,
        configEntries: Object.entries(settings[name]).map(([key, value]) => ({ name: key, value })),
      })),
    });
    for (const name of names) await eventually(() => admin.fetchTopicOffsets(topics[name]));
  });
  afterAll(() => Promise.all([admin.disconnect(), producer.disconnect()]));

  /** A running consumer in a group of its own, and each batch that it has been handed. */
  async function consume(
    topic: string,
    { from, ...config }: Partial<ConsumerConfig> & { from?: number } = {},
  ) {
    const groupId = randomUUID();
    const consumer = kafka.consumer({ groupId, maxWaitTimeInMs: 20, ...config });
    const batches: FetchedBatch[] = [];
    if (from) {
      consumer.on(consumer.events.GROUP_JOIN, () =>
        consumer.seek({ topic, partition: 0, offset: `${from}` }),
      );
    }
    await consumer.subscribe({ topic, fromBeginning: true });
    await consumer.run({
      autoCommit: false,
      eachBatch: async ({ batch }) => void batches.push(batch as FetchedBatch),
    });
    return { consumer, groupId, batches };
  }

  /** The batches up to the end of every partition. */
  async function read(topic: string, options?: Parameters<typeof consume>[1]) {
    const ends = await admin.fetchTopicOffsets(topic);
    const { consumer, batches } = await consume(topic, options);
    const isReached = ({ partition, high }: (typeof ends)[number]) =>
      high === '0' ||
      batches.some((batch) => batch.partition === partition && +batch.lastOffset() + 1 >= +high);
    await eventually(() => {
      if (!ends.every(isReached)) throw new Error(`Stalled after ${spansOf(batches.slice(-1)).join()}`);
    }).finally(() => consumer.disconnect());
    return batches;
  }

  return { brokers, admin, producer, topics: topics as Record<Name, string>, consume, read };
}
