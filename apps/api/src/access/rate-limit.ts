import { LRUCache } from 'lru-cache';
import { Problem } from '../http/problem.js';

const REMEMBERED_TENANTS = 100_000;
const PERIOD_MS = { second: 1000, day: 86_400_000 };

/** A token bucket for each tenant, in this process alone. */
export class RateLimit {
  /** When each tenant's bucket is full again. */
  readonly #fullAt = new LRUCache<string, number>({ max: REMEMBERED_TENANTS });

  constructor(
    private readonly what: string,
    private readonly rate: number,
    private readonly burst: number,
    private readonly period: keyof typeof PERIOD_MS = 'second',
  ) {}

  /** Counts one request, or throws a 429 that costs the tenant nothing. */
  admit(tenantId: string, now = performance.now()): void {
    const intervalMs = PERIOD_MS[this.period] / this.rate;
    const owedMs = Math.max(0, (this.#fullAt.get(tenantId) ?? now) - now);
    const waitMs = owedMs - (this.burst - 1) * intervalMs;
    if (waitMs > 0) {
      const detail = `Too many ${this.what}: the limit is ${this.rate} a ${this.period}, in bursts of up to ${this.burst}`;
      throw new Problem(429, detail, { headers: { 'retry-after': String(Math.ceil(waitMs / 1000)) } });
    }
    this.#fullAt.set(tenantId, now + owedMs + intervalMs);
  }
}
