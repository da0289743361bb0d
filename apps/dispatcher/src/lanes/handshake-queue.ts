/** A queue earns one handshake for each `idleMs` that the process had nothing to do, and one every `anywayMs`. */
export interface HandshakeShare {
  idleMs: number;
  anywayMs: number;
}

/** What a queue can save up. */
const BURST = 4;

/**
 * Where lanes wait for their turn to open a connection. A TLS handshake costs 10 to 40 deliveries, by the host's
 * OpenSSL, and thousands can be wanted in the same second. Paying with idle time leaves room for the deliveries
 * that need none, whatever the cost is.
 */
export class HandshakeQueue<Waiter> {
  readonly #waiting = new Set<Waiter>();
  #spent = -Infinity;
  #willLookAgain = false;

  /** `lookAgain` is called when `next` may have another waiter to give. */
  constructor(
    private readonly share: HandshakeShare,
    private readonly lookAgain: () => void,
  ) {}

  /** A waiter that is already here keeps its place. */
  add(waiter: Waiter): void {
    this.#waiting.add(waiter);
  }

  /** Takes out the first waiter, if a handshake is earned. It stays earned until `spend`. */
  next(): Waiter | undefined {
    if (this.#waiting.size === 0) return undefined;
    if (this.#earned() >= this.#spent + 1) {
      const [first] = this.#waiting;
      this.#waiting.delete(first as Waiter);
      return first;
    }
    this.#lookAgainSoon();
    return undefined;
  }

  spend(): void {
    this.#spent = Math.max(this.#spent, this.#earned() - BURST) + 1;
  }

  #lookAgainSoon(): void {
    if (this.#willLookAgain) return;
    this.#willLookAgain = true;
    setTimeout(() => {
      this.#willLookAgain = false;
      this.lookAgain();
    }, this.share.idleMs);
  }

  #earned(): number {
    return performance.nodeTiming.idleTime / this.share.idleMs + performance.now() / this.share.anywayMs;
  }
}
