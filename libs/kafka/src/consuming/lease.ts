import { Condition } from '@mlnd/runtime';
import { SESSION_TIMEOUT_MS } from './membership.js';

/** Whether this process can be sure that no other has been given its partitions. */
export class Lease {
  readonly #renewals = new Condition();
  #heldUntil = 0;
  #lastAnswerAt = 0;

  get isHeld(): boolean {
    return performance.now() < this.#heldUntil;
  }

  whenHeld(): Promise<void> {
    return this.#renewals.until(() => this.isHeld);
  }

  /** Counts from when the join was asked for, since a frozen process can read this answer late too. */
  grant(joinTookMs = 0): void {
    this.#lastAnswerAt = performance.now() - joinTookMs;
    this.renew();
  }

  /** Counts from the answer before, as this heartbeat left after it. A frozen process reads old answers late. */
  renew(): void {
    this.#heldUntil = this.#lastAnswerAt + SESSION_TIMEOUT_MS / 2;
    this.#lastAnswerAt = performance.now();
    this.#renewals.changed();
  }

  suspend(): void {
    this.#heldUntil = this.#lastAnswerAt = -Infinity;
  }
}
