import type { Tenant } from '../systems/system.js';
import { untilNone } from '../until.js';
import { type BenchEvent, type EventShape, makeEvent } from './events.js';
import { ZONE } from './name-server.js';

/** How the endpoints answer. By default with a 200, at once. */
export interface Manner {
  delayMs?: number;
  hangs?: boolean;
  /** A 503 for each delivery's first attempt. */
  failsFirst?: boolean;
  closesConnections?: boolean;
}

export interface AudienceSpec extends EventShape, Manner {
  tenants: number;
  webhooksPerTenant?: number;
  /** How many host names the webhooks share. */
  hosts?: number;
  /** The share of events that go to further tenants, which have no webhook. */
  unmatchedShare?: number;
  neverPauses?: boolean;
}

let serials = 0;

/** Tenants that are treated alike, and the ledger of what their webhooks are still owed. */
export class Audience {
  manner: Manner;
  published = 0;
  delivered = 0;
  repeated = 0;
  /** While this is set, it gets each delivery's milliseconds from publishing to arrival. */
  latencies: number[] | undefined;
  /** It leaves out what was published before this. */
  latenciesSince = 0;
  readonly webhooksPerTenant: number;
  /** When each undelivered delivery was published. */
  readonly #owed = new Map<number, number>();
  readonly #failedOnce = new Set<number>();
  #turn = 0;

  constructor(
    readonly name: string,
    readonly spec: AudienceSpec,
  ) {
    this.manner = spec;
    this.webhooksPerTenant = spec.webhooksPerTenant ?? 1;
  }

  get owed(): number {
    return this.#owed.size;
  }

  tenants(port: number): Tenant[] {
    const { tenants, hosts = 1, unmatchedShare, neverPauses = false } = this.spec;
    const urlOf = (webhook: number) =>
      `https://${this.name}-${webhook % hosts}.${ZONE}:${port}/${this.name}/${webhook}`;
    return Array.from({ length: unmatchedShare ? 2 * tenants : tenants }, (_, tenant) => ({
      id: `${this.name}-${tenant}`,
      urls: Array.from({ length: tenant < tenants ? this.webhooksPerTenant : 0 }, (_, index) =>
        urlOf(tenant * this.webhooksPerTenant + index),
      ),
      neverPauses,
    }));
  }

  /** Events for the tenants in turn, which count as published from now. */
  take(count: number): BenchEvent[] {
    const { tenants, unmatchedShare = 0 } = this.spec;
    const now = performance.now();
    this.published += count;
    return Array.from({ length: count }, () => {
      const serial = serials++;
      const tenant = this.#turn++ % tenants;
      if (Math.random() < unmatchedShare)
        return makeEvent(serial, `${this.name}-${tenants + tenant}`, this.spec);
      for (let index = 0; index < this.webhooksPerTenant; index++) {
        this.#owed.set(this.deliveryOf(serial, tenant * this.webhooksPerTenant + index), now);
      }
      return makeEvent(serial, `${this.name}-${tenant}`, this.spec);
    });
  }

  deliveryOf(serial: number, webhook: number): number {
    return serial * this.spec.tenants * this.webhooksPerTenant + webhook;
  }

  /** Enters a request in the ledger, and says whether it gets a 200. */
  accepts(delivery: number): boolean {
    if (this.manner.failsFirst && !this.#failedOnce.delete(delivery)) {
      this.#failedOnce.add(delivery);
      return false;
    }
    const publishedAt = this.#owed.get(delivery);
    if (publishedAt === undefined) {
      this.repeated++;
    } else {
      this.#owed.delete(delivery);
      this.delivered++;
      if (publishedAt >= this.latenciesSince) this.latencies?.push(performance.now() - publishedAt);
    }
    return true;
  }

  /** Waits until at most `allowed` deliveries are owed. */
  drained({ allowed = 0, patienceSeconds = 60 } = {}): Promise<void> {
    return untilNone(`Deliveries to "${this.name}"`, () => this.owed - allowed, { patienceSeconds });
  }
}
