import fc from 'fast-check';
import { expect, it } from 'vitest';
import { OffsetLedger } from './ledger.js';

const recordsAt = (offsets) => offsets.map((offset) => ({ offset }));
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** What a successor would do again, given the same partition and fetching `step` records at a time. */
function repeatedAfter(ledger, offsets, step = Infinity) {
  const { offset, metadata } = ledger.commit();
  const successor = new OffsetLedger(offset, metadata);
  const rest = offsets.filter((each) => each >= offset);
  const repeated = [];
  while (rest.length > 0) {
    const fetched = rest.splice(0, step);
    repeated.push(...successor.admit(recordsAt(fetched), fetched.at(-1) + 1).map((record) => record.offset));
  }
  return repeated;
}

function ledgerOf(offsets, finished) {
  const ledger = new OffsetLedger(0, null);
  ledger.admit(recordsAt(offsets), offsets.at(-1) + 1);
  for (const offset of finished) ledger.finish(offset);
  return ledger;
}

it('commits the lowest unfinished offset', () => {
  expect(ledgerOf([0, 1, 2, 3], [0, 2, 3]).commit().offset).toBe(1);
});

it('moves past the gaps that transaction markers leave', () => {
  const ledger = ledgerOf([0, 5], [0, 5]);
  ledger.admit([], 9);
  expect(ledger.commit()).toEqual({ offset: 9, metadata: null });
});

it('has a successor repeat exactly what was unfinished', () => {
  const offsets = fc
    .uniqueArray(fc.nat(5000), { minLength: 1, maxLength: 200 })
    .map((all) => all.sort((a, b) => a - b));
  fc.assert(
    fc.property(
      offsets.chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all))),
      fc.integer({ min: 1, max: 50 }),
      ([all, finished], step) => {
        expect(repeatedAfter(ledgerOf(all, finished), all, step)).toEqual(
          all.filter((each) => !finished.includes(each)),
        );
      },
    ),
  );
});

it('passes on what it inherited and has not fetched yet', () => {
  const all = range(0, 10);
  const { offset, metadata } = ledgerOf(all, [0, 2, 3, 5, 6, 8, 9]).commit();
  const successor = new OffsetLedger(offset, metadata);
  successor.admit(recordsAt([1, 2]), 3);
  successor.finish(1);
  expect(repeatedAfter(successor, all)).toEqual([4, 7]);
});

it('repeats more, and loses nothing, when the list does not fit in a commit', () => {
  const all = range(0, 20_000);
  const ledger = ledgerOf(
    all,
    all.filter((offset) => offset % 2 === 1),
  );
  const repeated = new Set(repeatedAfter(ledger, all));

  expect(ledger.commit().metadata.length).toBeLessThanOrEqual(4096);
  expect(all.filter((offset) => offset % 2 === 0 && !repeated.has(offset))).toEqual([]);
  expect([repeated.has(1001), repeated.has(19_999)]).toEqual([false, true]);
});

it.each(['', 'written by another tool', '2:5,5', '1:-4'])(
  'repeats everything after the metadata "%s"',
  (metadata) => {
    expect(new OffsetLedger(3, metadata).admit(recordsAt([3, 4, 5]), 6)).toHaveLength(3);
  },
);
