import { type AttemptResult, isActive, isWithdrawn, type Webhook } from '@mlnd/domain';
import { Condition, exitWith } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';
import { LingeringProducer, SenderConsumer } from '../connections.js';
import { Lanes } from '../lanes/lanes.js';
import { deliveriesPutOff, sample } from '../metrics.js';
import { Directory } from '../webhooks/directory.js';
import { Attempts } from './attempts.js';
import { Caller } from './caller.js';
import type { Job } from './job.js';
import { Waiting } from './waiting.js';

/** Decides where a job goes next: to wait, into its lane, to its attempt, or nowhere. */
@Injectable()
export class Sender {
  readonly #lanes: Lanes<Job>;
  readonly #waiting: Waiting;
  readonly #settled = new Condition();
  #running = 0;
  #draining = false;

  constructor(
    private readonly directory: Directory,
    private readonly attempts: Attempts,
    caller: Caller,
    private readonly consumer: SenderConsumer,
    private readonly producer: LingeringProducer,
  ) {
    this.#waiting = new Waiting(producer, (job) => this.accept(job));
    this.#lanes = new Lanes({
      lease: consumer.lease,
      limitsOf: (webhookId) => directory.get(webhookId)?.settings,
      needsHandshake: (webhookId) => {
        const webhook = directory.get(webhookId);
        return webhook !== undefined && caller.needsHandshake(webhook);
      },
      run: (job) => this.#run(job).catch(exitWith),
      putOff: (job, waitMs) => {
        deliveriesPutOff.inc();
        this.#waiting.park(job, Date.now() + waitMs);
      },
    });
    sample('mlnd_requests_in_flight', 'Attempts that have started and not ended', () => this.#running);
    sample('mlnd_lanes', 'Webhooks with recent work in this dispatcher', () => this.#lanes.size);
    sample('mlnd_lane_bytes', 'Memory taken by queued and running deliveries', () => this.#lanes.bytes);
  }

  accept(job: Job): void {
    if (this.#draining) return this.#waiting.park(job, job.dueAt);
    if (job.dueAt > Date.now()) return this.#waiting.untilDue(job);

    const webhook = this.#addresseeOf(job);
    if (!webhook) return;
    // The tenant is waiting for a test, and may ask for only one a second.
    if (job.delivery.trigger === 'test') void this.#run(job).catch(exitWith);
    else this.#lanes.offer(job, webhook);
  }

  /** Whether it has jobs to start, or writes to wait for, before it needs any more. */
  get isBusy(): boolean {
    return this.#lanes.hasJobsToStart || this.producer.congested;
  }

  /** Resolves when all that could start has started. While this process is the limit, fetching waits here. */
  async room(): Promise<void> {
    await this.#lanes.caughtUp();
    await this.producer.room();
  }

  /** Starts nothing more, returns what has not started to Kafka, and waits for the rest. */
  async drain(): Promise<void> {
    this.#draining = true;
    for (const job of this.#lanes.evacuate()) this.accept(job);
    this.#waiting.wakeAll();
    await this.#settled.until(() => this.#running === 0);
  }

  /** The job's webhook, if it is to be called now. Otherwise the job ends here. */
  #addresseeOf(job: Job): Webhook | undefined {
    if (job.claim.revoked) return undefined;
    const webhook = this.directory.get(job.delivery.webhookId);
    if (webhook?.status.kind === 'deleted') this.attempts.abandon(job, webhook);
    else if (webhook) {
      if (!isActive(webhook) && job.delivery.trigger !== 'test') this.attempts.skip(job, webhook);
      else if (!isWithdrawn(job.delivery, webhook)) return webhook;
    }
    job.done();
    return undefined;
  }

  async #run(job: Job): Promise<AttemptResult | undefined> {
    this.#running++;
    try {
      const { lease } = this.consumer;
      if (!lease.isHeld) await lease.whenHeld();
      const webhook = this.#addresseeOf(job);
      if (!webhook) return undefined;

      const { result, next } = await this.attempts.make(job, webhook);
      if (next) this.accept(Object.assign(job, next));
      else job.done();
      return result;
    } finally {
      this.#running--;
      this.#settled.changed();
    }
  }
}
