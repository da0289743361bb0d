import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RateLimit } from './rate-limit.js';

function admitted(limit, times) {
  return times.filter((now) => {
    try {
      limit.admit('acme', now);
      return true;
    } catch {
      return false;
    }
  });
}

it('admits a whole burst at once, and then one for each interval', () => {
  const times = [...Array(10).fill(0), 249, 250, 251, 499, 500];
  expect(admitted(new RateLimit('requests', 4, 3), times)).toEqual([0, 0, 0, 250, 500]);
});

it('never admits more in any span than the burst and the rate allow', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2000), { maxLength: 60, size: 'max' }), (times) => {
      const passed = admitted(
        new RateLimit('requests', 10, 5),
        times.sort((a, b) => a - b),
      );
      return passed.every((from, first) =>
        passed.slice(first).every((to, more) => more + 1 <= 5 + (to - from) / 100),
      );
    }),
  );
});
