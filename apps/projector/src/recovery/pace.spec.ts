import { expect, it } from 'vitest';
import { nextPace } from './pace.js';

const USUAL = { rateLimit: null, maxConcurrency: 64 };

/** The pace after twenty pages at an endpoint that takes `capacity` events a second. */
function settled(limits, capacity, share = 2000) {
  let pace = nextPace(limits, share);
  for (let page = 0; page < 20; page++) {
    const backlogSeconds = Math.max(0, pace.pageSize / capacity - pace.pageSize / pace.perSecond);
    pace = nextPace(limits, share, { ...pace, lagMs: 150 + 1000 * backlogSeconds });
  }
  return pace;
}

it('leaves under a second of work ahead of live events, without idling the endpoint', () => {
  for (const capacity of [100, 320, 1000]) {
    expect(settled(USUAL, capacity).pageSize / capacity).toBeGreaterThan(0.8);
    expect(settled(USUAL, capacity).pageSize / capacity).toBeLessThan(2);
  }
});

it('leaves a fifth of a rate limit to live events', () => {
  expect(settled({ ...USUAL, rateLimit: 50 }, Infinity).perSecond).toBe(40);
  expect(settled({ ...USUAL, rateLimit: 1 }, Infinity)).toEqual({ pageSize: 1, perSecond: 0.8 });
});

it('keeps to its share, however small', () => {
  for (const share of [2000, 500, 0.5]) expect(settled(USUAL, Infinity, share).perSecond).toBe(share);
});
