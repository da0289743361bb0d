import type { Delivery } from '@mlnd/domain';
import type { Claim } from '@mlnd/kafka';
import { Condition } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';
import { SenderConsumer } from '../connections.js';
import { Job } from './job.js';
import { Sender } from './sender.js';

/** For each partition. These are outside the lanes' memory until their records come. */
const MOST_JOBS = 16;
const LARGEST_BODY_BYTES = 64 * 1024;

const keyOf = ({ eventId, ladder }: Delivery) => eventId + ladder;

/**
 * Lets a sender that is caught up take a delivery straight from its own router, two trips to Kafka sooner.
 * The record is written all the same, and when it is fetched it only gives the job its offset.
 */
@Injectable()
export class HeadStarts {
  readonly #ahead = new Map<Claim, Map<string, Job>>();
  readonly #progress = new Condition();

  constructor(
    private readonly consumer: SenderConsumer,
    private readonly sender: Sender,
  ) {}

  /** Whether the delivery has got one. */
  offer(delivery: Delivery, body: Buffer): boolean {
    const claim = this.consumer.claimFor('deliveries', delivery.webhookId);
    if (!claim?.inbox.isCaughtUp || body.length > LARGEST_BODY_BYTES) return false;
    const jobs = this.#jobsOf(claim);
    if (jobs.size === MOST_JOBS || jobs.has(keyOf(delivery))) return false;

    const job = new Job(claim, undefined, delivery, body);
    jobs.set(keyOf(delivery), job);
    this.sender.accept(job);
    return true;
  }

  /** Whether the record's delivery had one, and so needs no job. */
  meet(claim: Claim, offset: number, delivery: Delivery): boolean {
    const jobs = this.#ahead.get(claim);
    const job = jobs?.get(keyOf(delivery));
    if (!job) return false;
    jobs?.delete(keyOf(delivery));
    job.foundAt(offset);
    this.#progress.changed();
    return true;
  }

  allMet(): Promise<void> {
    return this.#progress.until(() => [...this.#ahead.values()].every(({ size }) => size === 0));
  }

  #jobsOf(claim: Claim): Map<string, Job> {
    let jobs = this.#ahead.get(claim);
    if (jobs) return jobs;
    this.#ahead.set(claim, (jobs = new Map()));
    claim.signal.addEventListener('abort', () => {
      this.#ahead.delete(claim);
      this.#progress.changed();
    });
    return jobs;
  }
}
