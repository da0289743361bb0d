import { randomInt } from 'node:crypto';
import type { Ticket } from '@mlnd/domain';

const SHORTEST_WAIT_MS = 1000;
/** A rate is only an estimate, so a job comes back to look: soon at first, then at least every five minutes. */
const EARLY_WAITS_MS = [10_000, 60_000];
export const LONGEST_WAIT_MS = 300_000;

/**
 * The line of a webhook's put-off jobs. The jobs are in Kafka, each with its ticket; only two counters are here.
 * A ticket names a place and not a time, so the whole line moves up when the endpoint gets faster.
 */
export class Line {
  readonly #id = randomInt(2 ** 31);
  #issued = 0;
  #served = 0;

  get length(): number {
    return Math.max(0, this.#issued - this.#served);
  }

  /** How many are ahead of this ticket, or of a newcomer. */
  placeOf(ticket: Ticket | undefined): number {
    return ticket?.line === this.#id ? ticket.number - this.#served : this.length;
  }

  serve(ticket: Ticket | undefined): void {
    if (ticket?.line === this.#id) this.#served++;
  }

  /** A job keeps its place if it has one. `rate` is in jobs a second. */
  putOff(held: Ticket | undefined, rate: number): { ticket: Ticket; waitMs: number } {
    const ticket =
      held?.line === this.#id
        ? { ...held, returns: held.returns + 1 }
        : { line: this.#id, number: this.#issued++, returns: 0 };
    const turnInMs = rate > 0 ? (this.placeOf(ticket) / rate) * 1000 : Infinity;
    const longestMs = EARLY_WAITS_MS[ticket.returns] ?? LONGEST_WAIT_MS;
    return { ticket, waitMs: Math.max(SHORTEST_WAIT_MS, Math.min(turnInMs, longestMs)) };
  }
}
