import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitsNoTier, tierFor, TIERS } from './tiers.js';

const DAY = 86_400_000;
const wait = fc.oneof(fc.nat(3000), fc.nat(4_000_000), fc.nat(DAY));

/** The tiers that a wait passes through, when each hop costs `lagMs`. */
function hopsOf(dueAt, lagMs) {
  const hops = [];
  for (let now = lagMs; !fitsNoTier(dueAt, now) && hops.length < 1000; now = hops.at(-1).releaseAt + lagMs) {
    hops.push({ ...tierFor(dueAt, now), enteredAt: now });
  }
  return hops;
}

it.each([
  [60_000, 'retry.1m'],
  [300_000, 'retry.5m'],
  [900_000, 'retry.15m'],
  [3_600_000, 'retry.1h'],
])("takes the default ladder's %i ms in one hop, through %s", (waitMs, topic) =>
  expect(hopsOf(waitMs, 20)).toEqual([{ topic, enteredAt: 20, releaseAt: waitMs }]),
);

it('brings any wait of up to a day to within a second of its end, and never past it, in under 50 hops', () =>
  fc.assert(
    fc.property(wait, fc.nat(200), (dueAt, lagMs) => {
      const hops = hopsOf(dueAt, lagMs);
      const leftAt = hops.at(-1)?.releaseAt ?? 0;
      expect(hops.length).toBeLessThan(50);
      expect(leftAt).toBeLessThanOrEqual(dueAt);
      expect(dueAt - leftAt - lagMs).toBeLessThan(1000);
    }),
  ));

it('holds each record for its tier to within 100 ms, so that none waits long behind a later one', () =>
  fc.assert(
    fc.property(wait, fc.nat(200), (dueAt, lagMs) => {
      for (const { topic, enteredAt, releaseAt } of hopsOf(dueAt, lagMs)) {
        const sooner = TIERS.find((tier) => tier.topic === topic).holdMs - (releaseAt - enteredAt);
        expect(sooner).toBeGreaterThanOrEqual(0);
        expect(sooner).toBeLessThanOrEqual(100);
      }
    }),
  ));

it('sends a wait that fits no tier, or is over, through the shortest without adding to it', () => {
  expect(tierFor(1200, 1000)).toEqual({ topic: 'retry.1s', releaseAt: 1200 });
  expect(tierFor(500, 1000)).toEqual({ topic: 'retry.1s', releaseAt: 500 });
});
