import { setImmediate as nextTurn } from 'node:timers/promises';
import { Condition, keepTrying } from '@mlnd/runtime';
import type { Producer as Connection } from 'kafkajs';
import pTimeout from 'p-timeout';
import type { KafkaClient } from './kafka-client.js';
import { kafkajs } from './kafkajs/index.js';
import { encodeRecord, type Heads } from './records.js';
import { Round } from './round.js';
import { partitionOfWebhook, type Topic, TOPICS } from './topics.js';

const CONGESTED_BYTES = 2 * 1024 * 1024;

export interface ProducerOptions {
  /** How long a send waits for company, unless it fills up. Without it, only what gathers during the last send is batched. */
  lingerMs?: number;
  /** After this long a write is given up, with `KafkaUnavailable`. Without it, a write outlasts any outage. */
  patienceMs?: number;
}

export class KafkaUnavailable extends Error {}

/**
 * Writes records in order, one request at a time. A write's promise resolves once all in-sync replicas have it
 * and, without `patienceMs`, everything written before it. Records may be repeated, never dropped.
 */
export class Producer {
  readonly #kafka: KafkaClient;
  readonly #options: ProducerOptions;
  readonly #connection: Connection;
  readonly #partitions: Map<Topic, number>;
  readonly #rounds: Round[] = [];
  readonly #progress = new Condition();
  #stopLingering = () => {};
  #connected = false;
  #sending = false;
  #queuedBytes = 0;
  #roundsMade = Math.floor(Math.random() * 1000);

  constructor(kafka: KafkaClient, options: ProducerOptions = {}) {
    this.#kafka = kafka;
    this.#options = options;
    this.#partitions = new Map(TOPICS.map((topic) => [topic, kafka.partitionsOf(topic).length]));
    this.#connection = kafka.connections.producer({
      // kafkajs's idempotent producer can drop a record after a lost ack. Ours are safe to repeat.
      idempotent: false,
      allowAutoTopicCreation: false,
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
      retry: { retries: 1 },
    });
  }

  /** Writes to the partition of the head's webhook, if it names one. */
  publish<Name extends keyof Heads>(
    topic: Name,
    head: Heads[Name],
    payload?: Buffer,
    key?: string,
  ): Promise<void> {
    return this.#write(
      topic,
      'webhookId' in head ? head.webhookId : undefined,
      encodeRecord(head, payload),
      key,
    );
  }

  publishEvent(bytes: Buffer): Promise<void> {
    return this.#write('events', undefined, bytes);
  }

  /** Has compaction remove a record of the `webhooks` topic. */
  publishTombstone(webhookId: string, key: string): Promise<void> {
    return this.#write('webhooks', webhookId, null, key);
  }

  /** Ends the lingering of all that has been published. */
  hurry(): void {
    const round = this.#rounds.at(-1);
    if (!round || round.isHurried) return;
    round.isHurried = true;
    this.#stopLingering();
  }

  /** A caller that can write without bound waits for `room()` whenever this is true. */
  get congested(): boolean {
    return this.#queuedBytes > CONGESTED_BYTES;
  }

  room(): Promise<void> {
    return this.#progress.until(() => !this.congested);
  }

  /** Resolves once nothing is left to write. */
  flushed(): Promise<void> {
    return this.#progress.until(() => !this.#sending);
  }

  async close(): Promise<void> {
    await this.flushed();
    await this.#connection.disconnect();
  }

  #write(topic: Topic, webhookId: string | undefined, value: Buffer | null, key?: string): Promise<void> {
    const partitions = this.#partitions.get(topic) ?? 1;
    const bytes = Round.sizeOf(value);

    let round = this.#rounds.at(-1);
    if (!round?.hasRoom(bytes)) {
      this.#stopLingering();
      round = new Round(this.#roundsMade++);
      this.#rounds.push(round);
    }
    // Records that may go anywhere share one partition a round: one large batch costs less than several small.
    const partition =
      webhookId === undefined ? round.serial % partitions : partitionOfWebhook(webhookId, partitions);
    round.add(topic, { partition, key: key ?? null, value }, bytes);
    this.#queuedBytes += bytes;
    if (!this.#sending) void this.#sendAll();
    return round.acknowledged;
  }

  async #sendAll(): Promise<void> {
    this.#sending = true;
    while (this.#rounds.length > 0) {
      const { lingerMs } = this.#options;
      if (this.#rounds.length === 1 && lingerMs && !this.#rounds[0]?.isHurried) await this.#linger(lingerMs);
      if (this.#rounds.length === 1) await nextTurn();
      const round = this.#rounds.shift() as Round;
      await this.#deliver(round).then(round.resolve, round.reject);
      this.#queuedBytes -= round.bytes;
      this.#progress.changed();
    }
    this.#sending = false;
    this.#progress.changed();
  }

  #linger(lingerMs: number): Promise<void> {
    return new Promise((resolve) => {
      this.#stopLingering = resolve;
      setTimeout(resolve, lingerMs);
    });
  }

  async #deliver(round: Round): Promise<void> {
    const { patienceMs } = this.#options;
    if (patienceMs === undefined) return keepTrying('write to Kafka', () => this.#send(round));

    // What was given up must not be written later, so no try starts past the deadline.
    const left = () => round.openedAt + patienceMs - Date.now();
    const refusal = new KafkaUnavailable(`Kafka did not take the write within ${patienceMs / 1000} s`);
    if (left() <= 0) throw refusal;
    const tries = keepTrying('write to Kafka', async () => (left() > 0 ? this.#send(round) : undefined));
    await pTimeout(tries, { milliseconds: Math.max(1, left()), message: refusal });
    if (!round.isAcknowledged) throw refusal;
  }

  async #send(round: Round): Promise<void> {
    if (!this.#connected) await this.#connection.connect();
    this.#connected = true;
    const acks = await this.#connection.sendBatch({
      acks: -1,
      timeout: 10_000,
      topicMessages: round
        .unacknowledged()
        .map(({ topic, messages }) => ({ topic: this.#kafka.nameOf(topic), messages })),
    });
    // When a leader moves, kafkajs can resolve without having written that partition. Only an ack counts.
    for (const { topicName, partition } of acks)
      round.acknowledge(this.#kafka.topicNamed(topicName), partition);
    if (!round.isAcknowledged) throw new Error('a partition did not acknowledge its records');
  }
}
