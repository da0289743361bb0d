import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bucketsOver } from './buckets.js';

it('covers any span with at most 62 buckets of whole minutes', () =>
  fc.assert(
    fc.property(
      fc.nat(),
      fc.oneof(
        fc.nat(10_000_000),
        fc.maxSafeNat().map((n) => n % 1e11),
      ),
      (shift, span) => {
        const now = 1_800_000_000_000 + shift;
        const { widthMs, starts } = bucketsOver(now - span, now);
        expect(starts.length).toBeLessThanOrEqual(62);
        expect([widthMs % 60_000, starts[0] % widthMs]).toEqual([0, 0]);
        expect(starts[0]).toBeLessThanOrEqual(now - span);
        expect(starts.at(-1) + widthMs).toBeGreaterThan(now);
      },
    ),
  ));
