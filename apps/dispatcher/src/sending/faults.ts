import { Health, log, messageOf, OperatorError } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';
import { ownFaults } from '../metrics.js';

const PASSING_FAULT_WAIT_MS = 1000;
const OPERATOR_WAIT_MS = 10_000;
/** Longer than either wait, so that a lasting fault shows without a break. */
const SHOWN_FOR_MS = 15_000;
const LOG_EVERY_MS = 5000;

/** Makes a fault of ours loud, in the log, the metrics and `/readyz`, since no history row will show it. */
@Injectable()
export class Faults {
  #last = { cause: '', at: -Infinity };
  #loggedAt = -Infinity;

  constructor(health: Health) {
    health.watch('attempts', () =>
      performance.now() - this.#last.at < SHOWN_FOR_MS ? this.#last.cause : undefined,
    );
  }

  /** Returns how long the attempt should wait before it is made again. */
  report(error: unknown, webhookId: string): number {
    ownFaults.inc();
    const { cause, at } = (this.#last = { cause: messageOf(error), at: performance.now() });
    if (at - this.#loggedAt > LOG_EVERY_MS) {
      this.#loggedAt = at;
      log.error({ webhookId, cause }, 'Attempts are held back by a fault of ours; none is lost or counted');
    }
    return error instanceof OperatorError ? OPERATOR_WAIT_MS : PASSING_FAULT_WAIT_MS;
  }
}
