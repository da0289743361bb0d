import fc from 'fast-check';
import { expect, it } from 'vitest';
import { deal } from './assigner.js';

const fresh = (count) => new Map(Array.from({ length: count }, (_, index) => [`member-${index}`, []]));

it('gives each partition to exactly one member, evenly, whatever the members claim to hold', () => {
  const claims = fc.array(fc.uniqueArray(fc.nat(40)), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 32 }), claims, (count, held) => {
      const hands = [
        ...deal(count, new Map(held.map((partitions, index) => [`member-${index}`, partitions]))).values(),
      ];
      const sizes = hands.map((hand) => hand.length);
      expect(hands.flat().sort((a, b) => a - b)).toEqual([...Array(count).keys()]);
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    }),
  );
});

it('moves only what a newcomer gets, and only what a leaver had', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 32 }), fc.integer({ min: 2, max: 8 }), (count, members) => {
      const before = deal(count, fresh(members));
      const joined = deal(count, new Map([...before, ['newcomer', []]]));
      for (const [member, hand] of before) expect(hand).toEqual(expect.arrayContaining(joined.get(member)));

      const left = deal(count, new Map([...before].slice(1)));
      for (const [member, hand] of left) expect(hand).toEqual(expect.arrayContaining(before.get(member)));
    }),
  );
});
