import { Condition, exitWith, keepTrying, log, messageOf } from '@mlnd/runtime';
import type { KafkaClient } from '../kafka-client.js';
import { lostPosition, usableCommitsOf } from '../positions.js';
import { type Group, GROUPS, keyOfPartition, type Topic, type TopicPartition } from '../topics.js';
import type { BatchHandler, BatchSource } from './batch-source.js';
import { Claim } from './claim.js';
import { Feeds } from './feeds.js';
import { Lease } from './lease.js';
import { type FetchOptions, Membership } from './membership.js';

const COMMIT_EVERY_MS = 500;
/** A rebalance fails a few commits, and the next one covers them. */
const FAILED_COMMITS_PER_WARNING = 20;

export interface GroupOptions {
  group: Group;
  fetch: FetchOptions;
  /** Awaited before any record of a newly assigned partition is handed out. */
  beforeClaim?: () => Promise<void>;
}

/** Shares a group's partitions with the other dispatchers, and commits what the handlers have finished. */
export class GroupConsumer implements BatchSource {
  readonly lease = new Lease();
  readonly #membership: Membership;
  readonly #feeds: Feeds;
  readonly #claims = new Map<string, Claim>();
  readonly #claiming = new Condition();
  #handle: BatchHandler = async () => {};
  #memberId = '';
  #joins = 0;
  #hasClaimed = false;
  #halted = false;
  #commitTimer: NodeJS.Timeout | undefined;
  #committing: Promise<void> | undefined;
  #failedCommits = 0;
  #committed = new WeakMap<Claim, string>();

  constructor(
    private readonly kafka: KafkaClient,
    private readonly options: GroupOptions,
  ) {
    const { group, fetch } = options;
    this.#membership = new Membership(
      kafka,
      { groupId: kafka.groupIdOf(group), topics: GROUPS[group], fetch },
      {
        joined: (assigned, memberId, tookMs) => this.#joined(assigned, memberId, tookMs),
        heartbeat: () => this.lease.renew(),
        interrupted: () => {
          this.lease.suspend();
          // Kafka takes a commit until everyone has rejoined, and each one spares the next owner some repeats.
          void this.#commit();
        },
        fetched: (batch) => this.#feeds.take(batch),
      },
    );
    this.#feeds = new Feeds(
      kafka,
      () => this.#membership.consumer,
      (position) => {
        throw lostPosition(kafka, group, position);
      },
    );
  }

  async start(handle: BatchHandler): Promise<void> {
    this.#handle = handle;
    await this.#commits();
    this.#membership.join();
    this.#commitTimer = setInterval(() => void this.#commit(), COMMIT_EVERY_MS);
    await this.#claiming.until(() => this.#hasClaimed);
  }

  /** The claim on a partition, if this process has it now. */
  claimOn(place: TopicPartition): Claim | undefined {
    return this.#claims.get(keyOfPartition(place));
  }

  /** For `/readyz`. */
  problem(): string | undefined {
    return this.lease.isHeld ? undefined : 'not in its consumer group';
  }

  /** Hands out no more records and waits for the handlers, but keeps the partitions while their work drains. */
  async halt({ except }: { except?: Topic } = {}): Promise<void> {
    this.#halted = true;
    const claims = [...this.#claims.values()].filter(({ topic }) => topic !== except);
    await Promise.all(claims.map((claim) => claim.halt()));
  }

  async close(): Promise<void> {
    await this.halt();
    clearInterval(this.#commitTimer);
    await this.#committing;
    await this.#commit();
    await this.#membership.leave();
  }

  #joined(assigned: TopicPartition[], memberId: string, tookMs: number): void {
    // Under a new member id we were out of the group, and anyone may have had our partitions meanwhile.
    const kept = new Set(memberId === this.#memberId ? assigned.map(keyOfPartition) : []);
    for (const [key, claim] of this.#claims) {
      if (kept.has(key)) continue;
      this.#feeds.unfollow(claim);
      this.#claims.delete(key);
      claim.revoke();
    }
    this.#memberId = memberId;
    this.#committed = new WeakMap();
    this.#feeds.reset(assigned);
    this.lease.grant(tookMs);
    this.#claim(assigned, ++this.#joins).catch(exitWith);
  }

  async #claim(assigned: TopicPartition[], join: number): Promise<void> {
    const fresh = new Set(assigned.map(keyOfPartition).filter((key) => !this.#claims.has(key)));
    const [commits] =
      fresh.size > 0 ? await Promise.all([this.#commits(), this.options.beforeClaim?.()]) : [[]];
    if (join !== this.#joins || this.#halted) return;

    for (const commit of commits.filter((each) => fresh.has(keyOfPartition(each)))) {
      const claim = new Claim(commit, commit.metadata, (batch) => this.#handle(commit.topic, batch));
      this.#claims.set(keyOfPartition(claim), claim);
      this.#feeds.follow(commit, claim.inbox);
    }
    const partitions = [...new Set(assigned.map(({ partition }) => partition))];
    log.info({ group: this.options.group, partitions }, 'Joined the consumer group');
    this.#hasClaimed = true;
    this.#claiming.changed();
  }

  #commits() {
    return keepTrying('read commits from Kafka', () => usableCommitsOf(this.kafka, this.options.group));
  }

  #commit(): Promise<void> {
    return (this.#committing ??= this.#commitChanged()
      .catch((error: unknown) => {
        if (++this.#failedCommits % FAILED_COMMITS_PER_WARNING > 0) return;
        log.warn({ group: this.options.group, cause: messageOf(error) }, 'Cannot commit; still trying');
      })
      .finally(() => (this.#committing = undefined)));
  }

  async #commitChanged(): Promise<void> {
    const { consumer } = this.#membership;
    const committed = this.#committed;
    const changed = Array.from(this.#claims.values(), (claim) => {
      const { offset, metadata } = claim.ledger.commit();
      return { claim, offset: String(offset), metadata, state: `${offset} ${metadata}` };
    }).filter(({ claim, state }) => committed.get(claim) !== state);
    if (!consumer || changed.length === 0) return;

    await consumer.commitOffsets(
      changed.map(({ claim: { topic, partition }, offset, metadata }) => ({
        topic: this.kafka.nameOf(topic),
        partition,
        offset,
        metadata,
      })),
    );
    this.#failedCommits = 0;
    for (const { claim, state } of changed) committed.set(claim, state);
  }
}
