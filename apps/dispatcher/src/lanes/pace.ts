import type { AttemptResult, WebhookSettings } from '@mlnd/domain';

export type Limits = Pick<WebhookSettings, 'maxConcurrency' | 'rateLimit'>;
export type Answer = Pick<AttemptResult, 'statusCode' | 'timedOut'>;

/** What every lane may run, whatever its endpoint and the others do. */
export const OWN_REQUESTS = 4;
const SILENCE_MS = 1000;
const FASTEST_ANSWER_MS = 5;
const SMOOTHING = 0.2;

/** How one endpoint is answering, and how fast it may be called. Times are monotonic milliseconds. */
export class Pace {
  running = 0;
  #latencyMs = 0;
  #busySince = 0;
  #answeredAt = -Infinity;
  #overloaded = false;
  #timeOutsInARow = 0;
  #lastSlot = -Infinity;

  started(limits: Limits, now: number): void {
    if (this.running++ === 0) this.#busySince = now;
    if (limits.rateLimit === null) return;
    // Unused slots keep for one second, which is the burst.
    const interval = 1000 / limits.rateLimit;
    this.#lastSlot = Math.max(this.#lastSlot + interval, now - Math.max(0, 1000 - interval));
  }

  /** Without an answer, the job ended with no request. */
  finished(answer: Answer | undefined, tookMs: number, now: number): void {
    this.running--;
    if (!answer) return;
    this.#answeredAt = now;
    this.#overloaded = answer.timedOut === true || answer.statusCode === 429;
    this.#timeOutsInARow = answer.timedOut ? this.#timeOutsInARow + 1 : 0;
    this.#latencyMs += (tookMs - this.#latencyMs) * (this.#latencyMs === 0 ? 1 : SMOOTHING);
  }

  /** Only an answering endpoint may borrow from what all share. */
  isAnswering(now: number): boolean {
    return !this.#overloaded && this.#silenceMs(now) < SILENCE_MS + this.#latencyMs;
  }

  get isPrompt(): boolean {
    return !this.#overloaded && this.#latencyMs < SILENCE_MS;
  }

  get hangs(): boolean {
    return this.#timeOutsInARow > 1;
  }

  standing(now: number): 'resting' | 'answering' | 'silent' {
    if (!this.isAnswering(now)) return 'silent';
    return this.running === 0 ? 'resting' : 'answering';
  }

  hasJustAnswered(now: number): boolean {
    return now - this.#answeredAt < SILENCE_MS;
  }

  concurrency(limits: Limits, now: number): number {
    return this.isAnswering(now) ? limits.maxConcurrency : Math.min(OWN_REQUESTS, limits.maxConcurrency);
  }

  nextStartAt({ rateLimit }: Limits): number {
    return rateLimit === null ? 0 : this.#lastSlot + 1000 / rateLimit;
  }

  /** How many attempts a second it can be expected to take. */
  rate(limits: Limits, now: number): number {
    const latencyMs = Math.max(this.#latencyMs, this.#silenceMs(now), FASTEST_ANSWER_MS);
    return Math.min(limits.rateLimit ?? Infinity, (this.concurrency(limits, now) * 1000) / latencyMs);
  }

  #silenceMs(now: number): number {
    return this.running > 0 ? now - Math.max(this.#busySince, this.#answeredAt) : 0;
  }
}
