import fc from 'fast-check';
import { expect, it } from 'vitest';
import { nextProbeAt } from './probes.js';

const MINUTE = 60_000;

it('probes after 1, 5 and 15 minutes, and then hourly', () => {
  const schedule = [0, 1, 5, 15, 60].map((minutes) => minutes * MINUTE);
  let time = 0;
  const minutes = Array.from({ length: 6 }, () => (time = nextProbeAt(0, time, schedule)) / MINUTE);
  expect(minutes).toEqual([1, 6, 21, 81, 141, 201]);
});

it('gives every owner the same times, whenever it asks', () =>
  fc.assert(
    fc.property(
      fc.array(fc.nat(50), { minLength: 1 }),
      fc.integer({ min: -100, max: 3000 }),
      (waits, time) => {
        let dueAt = nextProbeAt(0, 0, waits);
        while (dueAt <= time) dueAt = nextProbeAt(0, dueAt, waits);
        expect(nextProbeAt(0, time, waits)).toBe(dueAt);
      },
    ),
  ));
