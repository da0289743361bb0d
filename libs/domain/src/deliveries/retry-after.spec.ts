import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseRetryAfter } from './retry-after.js';

const NOW = Date.parse('2027-01-02T10:00:00Z');
const DAY = 86_400_000;

it.each([
  ['0', 0],
  ['007', 7000],
  ['Sat, 02 Jan 2027 10:01:30 GMT', 90_000],
  ['Saturday, 02-Jan-27 10:01:30 GMT', 90_000],
  ['Sat Jan  2 10:01:30 2027', 90_000],
])('reads %j as a wait of %i ms', (value, waitMs) => expect(parseRetryAfter(value, NOW)).toBe(waitMs));

it.each(['86401', '9'.repeat(400), 'Fri, 31 Dec 9999 23:59:59 GMT', 'Saturday, 02-Jan-77 10:00:00 GMT'])(
  'caps %s at 24 hours',
  (value) => expect(parseRetryAfter(value, NOW)).toBe(DAY),
);

it.each(['Sat, 02 Jan 2027 09:59:59 GMT', 'Sunday, 06-Nov-94 08:49:37 GMT'])(
  'reads the past, %s, as 0',
  (value) => expect(parseRetryAfter(value, NOW)).toBe(0),
);

it.each([
  '',
  '-1',
  '1.5',
  '1e3',
  '5, 5',
  'soon',
  '2027-01-02T10:01:30Z',
  'Sat, 02 Jan 2027 10:01:30 PST',
  'Tue, 30 Feb 2027 10:00:00 GMT',
  'Sat, 02 Foo 2027 10:00:00 GMT',
  'Sat, 02 Jan 2027 25:00:00 GMT',
])('ignores %j', (value) => expect(parseRetryAfter(value, NOW)).toBeUndefined());

it('gives the same wait for a date as for its seconds', () => {
  fc.assert(
    fc.property(fc.nat(200_000), (seconds) => {
      const date = new Date(NOW + seconds * 1000).toUTCString();
      const waitMs = Math.min(seconds * 1000, DAY);
      expect([date, String(seconds)].map((value) => parseRetryAfter(value, NOW))).toEqual([waitMs, waitMs]);
    }),
  );
});
