import type { Claim } from '@mlnd/kafka';
import { LRUCache } from 'lru-cache';
import type { Job } from './job.js';

type Admissible = Pick<Job, 'claim' | 'delivery'>;

const keyOf = ({ delivery }: Admissible) =>
  `${delivery.eventId}/${delivery.ladder}/${delivery.attemptNumber}`;

/** A crash can write a retry twice. Dropping the second copy keeps it from becoming a second ladder. */
export class Twins {
  readonly #admitted = new LRUCache<string, Claim>({ max: 200_000, ttl: 10 * 60_000 });

  /** False if this very attempt has been started already. */
  admit(job: Admissible): boolean {
    // Remembering every first attempt would cost more than repeating a few: their retries meet here.
    if (job.delivery.attemptNumber === 1 && job.delivery.trigger === 'event') return true;
    const key = keyOf(job);
    // After a revoked claim this may be the original itself, replayed because it never finished.
    if (this.#admitted.get(key)?.revoked === false) return false;
    this.#admitted.set(key, job.claim);
    return true;
  }

  /** For an attempt that was admitted, but not made. */
  forget(job: Admissible): void {
    this.#admitted.delete(keyOf(job));
  }
}
