import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../support/eventually.js';
import type { Installation } from '../../support/installation.js';
import type { Tenant } from '../../support/tenant.js';

const TICK_MS = 100;
const LARGEST_BATCH = 500;
const LONGEST_OUTAGE_MS = 300_000;

/** Publishes each tenant's events numbered from 0, and holds on to each until Kafka has acknowledged it. */
export class Publisher {
  readonly #counts = new Map<Tenant, number>();
  #batches = 0;
  #isFlowing = false;
  #flow: Promise<void> | undefined;

  constructor(private readonly mlnd: Installation) {}

  countOf(tenant: Tenant) {
    return this.#counts.get(tenant) ?? 0;
  }

  /** One event for each entry. */
  async publish(tenants: Tenant[]) {
    const events = tenants.map((tenant) => {
      const number = this.countOf(tenant);
      this.#counts.set(tenant, number + 1);
      return tenant.event({ id: `${number}`, data: { message_id: `t_${number}`, state_version: 1, number } });
    });
    // One partition at a time: across several, kafkajs can report success for records that it did not write.
    const partition = this.#batches++ % Number(this.mlnd.env.MLND_PARTITIONS);
    await eventually(() => this.mlnd.kafka.publish(events, { partition }), LONGEST_OUTAGE_MS);
  }

  burst(tenant: Tenant, count: number) {
    return this.publish(Array.from({ length: count }, () => tenant));
  }

  /** Publishes for the tenants in turn, on a fixed clock, until `stop`. */
  start(tenants: Tenant[], perSecond: number) {
    this.#isFlowing = true;
    this.#flow = this.#keepPublishing(tenants, perSecond);
  }

  async stop() {
    this.#isFlowing = false;
    await this.#flow;
  }

  async #keepPublishing(tenants: Tenant[], perSecond: number) {
    const startedAt = performance.now();
    for (let sent = 0; this.#isFlowing; await sleep(TICK_MS)) {
      const due = Math.floor(((performance.now() - startedAt) * perSecond) / 1000);
      const length = Math.min(due - sent, LARGEST_BATCH);
      if (length > 0) await this.publish(Array.from({ length }, () => tenants[sent++ % tenants.length]));
    }
  }
}
