const FROZEN_AFTER_MS = 1000;

export type Stage = 'looking up the name' | 'connecting' | 'waiting for the response';

/** The endpoint took too long. */
export class TimedOut extends Error {}

/**
 * One attempt's time limit, which interrupts whichever stage is running.
 * Not an AbortSignal: that tripled the memory of a request.
 */
export class Deadline {
  readonly #timer: NodeJS.Timeout;
  #stage: Stage = 'looking up the name';
  #interrupt: ((reason: Error) => void) | undefined;
  #reason: Error | undefined;

  constructor(limitMs: number) {
    const dueAt = performance.now() + limitMs;
    this.#timer = setTimeout(() => this.#expire(limitMs, performance.now() - dueAt), limitMs);
  }

  /** Names the stage that now starts, and how to stop it. Throws if the attempt is already over. */
  enter(stage: Stage, interrupt: (reason: Error) => void): void {
    if (this.#reason) throw this.#reason;
    this.#stage = stage;
    this.#interrupt = interrupt;
  }

  abort(reason: Error): void {
    this.#reason ??= reason;
    this.interrupt(reason);
  }

  /** Stops the stage, but not the attempt. */
  interrupt(reason: Error): void {
    this.#interrupt?.(reason);
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#interrupt = undefined;
  }

  #expire(limitMs: number, lateMs: number): void {
    const reason =
      lateMs > FROZEN_AFTER_MS
        ? new Error(`This process stood still for ${Math.round(lateMs)} ms or more during an attempt`)
        : new TimedOut(`Timed out after ${limitMs / 1000} s while ${this.#stage}`);
    // Timers run before sockets are read: an answer that came while we were busy gets its turn first.
    setImmediate(() => this.abort(reason));
  }
}
