import { fitsNoTier, tierFor } from '@mlnd/domain';
import type { Producer } from '@mlnd/kafka';
import type { Job } from './job.js';

const MAX_SLEEPING_BYTES = 16 * 1024 * 1024;

/** Where jobs wait: in a retry topic, or in memory for the last second. */
export class Waiting {
  readonly #sleeping = new Map<Job, NodeJS.Timeout>();
  #sleepingBytes = 0;

  /** `wake` gets a job that slept in memory. One that was parked comes back as a record. */
  constructor(
    private readonly producer: Producer,
    private readonly wake: (job: Job) => void,
  ) {}

  untilDue(job: Job): void {
    const now = Date.now();
    if (!fitsNoTier(job.dueAt, now) || this.#sleepingBytes > MAX_SLEEPING_BYTES)
      return this.park(job, job.dueAt);
    this.#sleepingBytes += job.body.length;
    this.#sleeping.set(
      job,
      setTimeout(() => this.#wake(job), job.dueAt - now),
    );
  }

  /** Writes the job to the tier that brings it back at `returnAt`, or on the way there. */
  park(job: Job, returnAt: number): void {
    // The next owner reads the record that this job came from.
    if (job.claim.revoked) return;
    const { delivery, dueAt, ticket } = job;
    const { topic, releaseAt } = tierFor(returnAt, Date.now());
    job.owes(
      this.producer.publish(
        topic,
        { webhookId: delivery.webhookId, delivery, dueAt, releaseAt, ticket },
        job.body,
      ),
    );
    job.done();
  }

  wakeAll(): void {
    for (const job of Array.from(this.#sleeping.keys())) this.#wake(job);
  }

  #wake(job: Job): void {
    clearTimeout(this.#sleeping.get(job));
    this.#sleeping.delete(job);
    this.#sleepingBytes -= job.body.length;
    this.wake(job);
  }
}
