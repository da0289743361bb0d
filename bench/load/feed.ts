import { setTimeout as sleep } from 'node:timers/promises';
import type { System } from '../systems/system.js';
import type { Audience } from './audience.js';
import { EVENT_BYTES } from './events.js';

const AHEAD = { deliveries: 5000, bytes: 64 * 1024 * 1024 };
const BATCH = { deliveries: 250, bytes: 900_000 };

const within = (limit: typeof BATCH, { spec: { eventBytes = EVENT_BYTES } }: Audience) =>
  Math.max(1, Math.min(limit.deliveries, Math.floor(limit.bytes / eventBytes)));

const batchSizeOf = (audience: Audience) => Math.ceil(within(BATCH, audience) / audience.webhooksPerTenant);

/** Two at once, so that an intake has the next batch while the last one is being acknowledged. */
const twice = (feed: () => Promise<void>) => Promise.all([feed(), feed()]);

/** Publishes as fast as the system delivers, a bounded way ahead of the receiver. */
export async function feedFlatOut(system: System, audience: Audience, isOver: () => boolean): Promise<void> {
  const size = batchSizeOf(audience);
  const allowed = within(AHEAD, audience) - size * audience.webhooksPerTenant;
  await twice(async () => {
    while (!isOver()) {
      if (audience.owed > allowed) await audience.drained({ allowed });
      else await system.publish(audience.take(size));
    }
  });
}

/** Publishes as fast as the system takes events, however far behind its deliveries fall. */
export async function feedBurst(system: System, audience: Audience, count: number): Promise<void> {
  const end = audience.published + count;
  await twice(async () => {
    while (audience.published < end) {
      await system.publish(audience.take(Math.min(batchSizeOf(audience), end - audience.published)));
    }
  });
}

/** Publishes single events on a fixed clock, which a slow intake does not hold back. */
export async function feedAtRate(
  system: System,
  audience: Audience,
  perSecond: number,
  seconds: number,
): Promise<void> {
  const start = performance.now();
  const published: Promise<unknown>[] = [];
  for (let index = 0; index < perSecond * seconds; index++) {
    const waitMs = start + (index * 1000) / perSecond - performance.now();
    if (waitMs > 0) await sleep(waitMs);
    const publishing = system.publish(audience.take(1));
    // It is awaited below, too late for Node to count it as handled.
    publishing.catch(() => undefined);
    published.push(publishing);
  }
  await Promise.all(published);
}
