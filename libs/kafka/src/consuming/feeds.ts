import { exitWith, keepTrying } from '@mlnd/runtime';
import type { Batch, Consumer } from 'kafkajs';
import type { KafkaClient } from '../kafka-client.js';
import type { FetchedRecord } from '../kafkajs/read-batches.js';
import { offsetIn } from '../positions.js';
import { keyOfPartition, type Position, type TopicPartition } from '../topics.js';
import type { Inbox } from './inbox.js';

interface Feed extends Position {
  inbox: Inbox;
  paused: boolean;
  /** While we find out why kafkajs fetched from somewhere else. */
  checking: boolean;
}

/**
 * Feeds partitions into inboxes, each record once and in order. The positions kept here are the truth:
 * kafkajs rewinds on a join, jumps when an offset is out of range, and hands over batches from before either.
 */
export class Feeds {
  readonly #feeds = new Map<string, Feed>();

  /** `outOfRange` says where to go on when a partition no longer holds our position, or throws. */
  constructor(
    private readonly kafka: KafkaClient,
    private readonly consumer: () => Consumer | undefined,
    private readonly outOfRange: (position: Position, earliest: number) => number,
  ) {}

  follow({ topic, partition, offset }: Position, inbox: Inbox): void {
    const feed = { topic, partition, offset, inbox, paused: true, checking: false };
    this.#feeds.set(keyOfPartition(feed), feed);
    inbox.onPressureChange = () => this.#applyPressure();
    this.#aim(feed);
  }

  unfollow(place: TopicPartition): void {
    this.#feeds.delete(keyOfPartition(place));
    this.#setPaused(place, true);
  }

  /** To be called after each join. */
  reset(assigned: TopicPartition[]): void {
    for (const place of assigned) {
      const feed = this.#feeds.get(keyOfPartition(place));
      if (feed) this.#aim(feed);
      else this.#setPaused(place, true);
    }
  }

  take(batch: Batch): void {
    const [topic, partition] = [this.kafka.topicNamed(batch.topic), batch.partition];
    const feed = this.#feeds.get(keyOfPartition({ topic, partition }));
    if (!feed || feed.checking) return;
    if (Number((batch as Batch & { fetchedOffset: string }).fetchedOffset) !== feed.offset) {
      this.#realign(feed).catch(exitWith);
      return;
    }

    const messages: FetchedRecord[] = batch.messages as never;
    const records = messages.map(({ offset, timestamp, key, value, unreadable }) => ({
      topic,
      partition,
      offset: Number(offset),
      timestamp: Number(timestamp),
      key: key && key.toString(),
      // A copy, since a view that waits would keep its whole fetch in memory.
      value: value && Buffer.from(value),
      unreadable,
    }));
    feed.offset = Number(batch.lastOffset()) + 1;
    const isLatest = feed.offset >= Number(batch.highWatermark);
    feed.inbox.put({ topic, partition, records, end: feed.offset, isLatest });
  }

  async #realign(feed: Feed): Promise<void> {
    feed.checking = true;
    this.#applyPressure();
    const boundary = async (where: 'earliest' | 'latest') =>
      offsetIn(
        await keepTrying('read offsets from Kafka', () => this.kafka.offsets([feed.topic], where)),
        feed,
      );
    const [low, high] = await Promise.all([boundary('earliest'), boundary('latest')]);
    if (this.#feeds.get(keyOfPartition(feed)) !== feed) return;

    if (feed.offset < low || feed.offset > high) feed.offset = this.outOfRange(feed, low);
    feed.checking = false;
    this.#aim(feed);
  }

  #aim(feed: Feed): void {
    const { topic, partition, offset } = feed;
    this.#steer((consumer) =>
      consumer.seek({ topic: this.kafka.nameOf(topic), partition, offset: String(offset) }),
    );
    feed.paused = feed.checking || feed.inbox.isFull;
    this.#setPaused(feed, feed.paused);
  }

  #applyPressure(): void {
    for (const feed of this.#feeds.values()) {
      const paused = feed.checking || feed.inbox.isFull;
      if (paused !== feed.paused) this.#setPaused(feed, (feed.paused = paused));
    }
  }

  #setPaused({ topic, partition }: TopicPartition, paused: boolean): void {
    const place = [{ topic: this.kafka.nameOf(topic), partitions: [partition] }];
    this.#steer((consumer) => (paused ? consumer.pause(place) : consumer.resume(place)));
  }

  #steer(order: (consumer: Consumer) => void): void {
    const consumer = this.consumer();
    try {
      if (consumer) order(consumer);
    } catch {
      // It has crashed and not told us yet. `reset` will steer its successor.
    }
  }
}
