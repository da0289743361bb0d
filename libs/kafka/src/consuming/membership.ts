import { setTimeout as sleep } from 'node:timers/promises';
import { log, messageOf } from '@mlnd/runtime';
import type { Batch, Consumer, ConsumerConfig } from 'kafkajs';
import type { KafkaClient } from '../kafka-client.js';
import type { Topic, TopicPartition } from '../topics.js';
import { coPartitionedAssigner } from './assigner.js';

export const SESSION_TIMEOUT_MS = 10_000;
const REJOIN_WAIT_MS = 500;

export type FetchOptions = Pick<ConsumerConfig, 'minBytes' | 'maxBytesPerPartition'>;

export interface MembershipEvents {
  /** After every join, also one that changes nothing: kafkajs has then rewound each partition to its commit. */
  joined(assigned: TopicPartition[], memberId: string, tookMs: number): void;
  heartbeat(): void;
  /** A rebalance has begun, or the connection is lost. */
  interrupted(): void;
  fetched(batch: Batch): void;
}

/** Keeps one kafkajs consumer in its group, and replaces it whenever it crashes. */
export class Membership {
  /** The consumer of the moment, while it is in the group. */
  consumer: Consumer | undefined;
  #held: number[] = [];
  #leave = () => {};
  #closed = false;
  #running: Promise<void> | undefined;

  constructor(
    private readonly kafka: KafkaClient,
    private readonly options: { groupId: string; topics: readonly Topic[]; fetch: FetchOptions },
    private readonly events: MembershipEvents,
  ) {}

  join(): void {
    this.#running = this.#stayJoined();
  }

  async leave(): Promise<void> {
    this.#closed = true;
    this.#leave();
    await this.#running;
  }

  async #stayJoined(): Promise<void> {
    while (!this.#closed) {
      const consumer = this.#newConsumer();
      const cause = await this.#run(consumer).catch((error: unknown) => error);
      this.consumer = undefined;
      this.events.interrupted();
      // Leaving can fail for the same reason that running did.
      await consumer.disconnect().catch(() => {});
      if (this.#closed) return;
      log.warn({ group: this.options.groupId, cause: messageOf(cause) }, 'Lost Kafka; joining again');
      await sleep(REJOIN_WAIT_MS);
    }
  }

  /** Resolves when the consumer has crashed or is told to leave. */
  async #run(consumer: Consumer): Promise<unknown> {
    const ended = new Promise((resolve) => {
      this.#leave = () => resolve(undefined);
      consumer.on(consumer.events.CRASH, ({ payload }) => resolve(payload.error));
    });
    await consumer.connect();
    await consumer.subscribe({ topics: this.options.topics.map(this.kafka.nameOf), fromBeginning: true });
    await consumer.run({ autoCommit: false, eachBatch: async ({ batch }) => this.events.fetched(batch) });
    return ended;
  }

  #newConsumer(): Consumer {
    const consumer = this.kafka.connections.consumer({
      groupId: this.options.groupId,
      ...this.options.fetch,
      // A partition that was paused is fetched again only after the poll in progress.
      maxWaitTimeInMs: 100,
      // A fetch is in memory three times over while it is read.
      maxBytes: 1024 * 1024,
      sessionTimeout: SESSION_TIMEOUT_MS,
      rebalanceTimeout: 2 * SESSION_TIMEOUT_MS,
      heartbeatInterval: 900,
      allowAutoTopicCreation: false,
      partitionAssigners: [({ cluster }) => coPartitionedAssigner(cluster, () => this.#held)],
      // kafkajs restarts after some crashes and not others. One way back is simpler.
      retry: { retries: 4, restartOnFailure: async () => false },
    });
    consumer.on(consumer.events.HEARTBEAT, () => this.events.heartbeat());
    consumer.on(consumer.events.REBALANCING, () => this.events.interrupted());
    consumer.on(consumer.events.GROUP_JOIN, ({ payload: { memberAssignment, memberId, duration } }) => {
      const assigned = Object.entries(memberAssignment).flatMap(([name, partitions]) =>
        partitions.map((partition) => ({ topic: this.kafka.topicNamed(name), partition })),
      );
      this.consumer = consumer;
      this.#held = [...new Set(assigned.map(({ partition }) => partition))];
      this.events.joined(assigned, memberId, duration);
    });
    return consumer;
  }
}
