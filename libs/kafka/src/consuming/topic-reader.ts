import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Condition, exitWith, keepTrying, log } from '@mlnd/runtime';
import type { KafkaClient } from '../kafka-client.js';
import { offsetIn } from '../positions.js';
import type { LogRecord } from '../records.js';
import { keyOfPartition, type Position, type Topic, type TopicPartition } from '../topics.js';
import type { BatchHandler, BatchSource } from './batch-source.js';
import { Feeds } from './feeds.js';
import { Inbox, recordsIn } from './inbox.js';
import { type FetchOptions, Membership, SESSION_TIMEOUT_MS } from './membership.js';

const INBOX_BYTES = 4 * 1024 * 1024;

/** All that has gathered from one topic, in order within each partition. */
export interface ReadBatch {
  records: LogRecord[];
  /** Where reading goes on after this batch, for each partition that moved. It can move without any record. */
  positions: Position[];
}

/** One pass over the topics, from `readFrom` until the next. */
interface Pass {
  inboxes: Map<Topic, Inbox>;
  start: Position[];
  handled: Map<string, number>;
}

/** Reads whole topics and commits nothing: its user remembers how far it has come. */
export class TopicReader implements BatchSource {
  readonly #membership: Membership;
  readonly #feeds: Feeds;
  readonly #progress = new Condition();
  #handle: BatchHandler = async () => {};
  #assigned: TopicPartition[] = [];
  #heardAt = -Infinity;
  #pass: Pass | undefined;
  #endCheck: Promise<unknown> | undefined;
  #nextCatchUp: Promise<void> | undefined;

  constructor(
    private readonly kafka: KafkaClient,
    private readonly topics: readonly Topic[],
    fetch: FetchOptions = {},
  ) {
    // kafkajs cannot be assigned partitions by hand, so each reader is a group of one.
    this.#membership = new Membership(
      kafka,
      { groupId: kafka.groupIdOf(`reader-${randomUUID()}`), topics, fetch },
      {
        joined: (assigned) => {
          this.#assigned = assigned;
          this.#heardAt = performance.now();
          this.#feeds.reset(assigned);
          if (this.#pass) this.#follow(this.#pass).catch(exitWith);
          this.#progress.changed();
        },
        heartbeat: () => (this.#heardAt = performance.now()),
        interrupted: () => (this.#heardAt = -Infinity),
        fetched: (batch) => this.#feeds.take(batch),
      },
    );
    this.#feeds = new Feeds(kafka, () => this.#membership.consumer, fromEarliest);
  }

  /** Nothing is read until `readFrom`, which may also come first. */
  async start(handle: BatchHandler): Promise<void> {
    this.#handle = handle;
    this.#membership.join();
    await this.#progress.until(() => this.#assigned.length > 0);
  }

  /** Reads on from these positions, and from the start of any other partition. Drops what was fetched before. */
  readFrom(start: Position[]): void {
    void this.suspend();
    const handled = new Map<string, number>();
    const inboxes = new Map(this.topics.map((topic) => [topic, this.#inboxOf(topic, handled)]));
    this.#pass = { inboxes, start, handled };
    this.#follow(this.#pass).catch(exitWith);
  }

  /** Stops reading, and resolves once the handlers have returned. */
  async suspend(): Promise<void> {
    const inboxes = [...(this.#pass?.inboxes.values() ?? [])];
    this.#pass = undefined;
    for (const place of this.#assigned) this.#feeds.unfollow(place);
    await Promise.all(inboxes.map((inbox) => inbox.close()));
  }

  /** How many offsets the handlers have still to get through, to reach these positions. */
  distanceTo(positions: Position[]): number {
    const handled = (place: Position) => this.#pass?.handled.get(keyOfPartition(place)) ?? 0;
    return positions.reduce((sum, place) => sum + Math.max(0, place.offset - handled(place)), 0);
  }

  reach(positions: Position[]): Promise<void> {
    return this.#progress.until(() => this.distanceTo(positions) === 0);
  }

  /** Resolves once all that the topics held at this call is handled. Callers share checks, one in flight at a time. */
  catchUp(): Promise<void> {
    return (this.#nextCatchUp ??= (async () => {
      await this.#endCheck;
      await nextTurn();
      this.#nextCatchUp = undefined;
      const ends = keepTrying('read end offsets from Kafka', () => this.kafka.offsets(this.topics, 'latest'));
      this.#endCheck = ends;
      await this.reach(await ends);
    })());
  }

  /** For `/readyz`. */
  problem(): string | undefined {
    return performance.now() - this.#heardAt < SESSION_TIMEOUT_MS / 2 ? undefined : 'not reading from Kafka';
  }

  async close(): Promise<void> {
    await this.suspend();
    await this.#membership.leave();
  }

  #inboxOf(topic: Topic, handled: Pass['handled']): Inbox {
    return new Inbox(INBOX_BYTES, async (slices) => {
      const ends = new Map(slices.map(({ partition, end }) => [partition, end]));
      const positions = Array.from(ends, ([partition, offset]) => ({ topic, partition, offset }));
      await this.#handle(topic, { records: recordsIn(slices), positions } satisfies ReadBatch);
      for (const position of positions) handled.set(keyOfPartition(position), position.offset);
      this.#progress.changed();
    });
  }

  /** Starts on the assigned partitions that this pass has not seen. */
  async #follow(pass: Pass): Promise<void> {
    const unseen = () => this.#assigned.filter((place) => !pass.handled.has(keyOfPartition(place)));
    if (unseen().length === 0) return;
    const [lows, highs] = await keepTrying('read offsets from Kafka', async () => {
      await this.kafka.refresh(this.topics);
      return Promise.all([
        this.kafka.offsets(this.topics, 'earliest'),
        this.kafka.offsets(this.topics, 'latest'),
      ]);
    });
    if (pass !== this.#pass) return;

    for (const place of unseen()) {
      const [wanted, low] = [offsetIn(pass.start, place), offsetIn(lows, place)];
      const isHeld = wanted === 0 || (low <= wanted && wanted <= offsetIn(highs, place));
      const offset = isHeld ? Math.max(wanted, low) : fromEarliest({ ...place, offset: wanted }, low);
      pass.handled.set(keyOfPartition(place), offset);
      this.#feeds.follow({ ...place, offset }, pass.inboxes.get(place.topic) as Inbox);
    }
    this.#progress.changed();
  }
}

/** Reading twice does a reader no harm, so it loses the least by starting over. */
function fromEarliest({ topic, partition, offset }: Position, earliest: number): number {
  log.warn(
    { topic, partition, offset, earliest },
    'Kafka no longer holds this offset; reading from the earliest',
  );
  return earliest;
}
