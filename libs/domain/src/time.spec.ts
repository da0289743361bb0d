import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isoTime, parseRfc3339 } from './time.js';

it.each([
  ['2027-01-02T13:30:00+03:30', '2027-01-02T10:00:00.000Z'],
  ['2027-01-01T23:00:00-11:00', '2027-01-02T10:00:00.000Z'],
  ['2027-01-02T10:00:00-00:00', '2027-01-02T10:00:00.000Z'],
  ['2027-01-02t10:00:00.5z', '2027-01-02T10:00:00.500Z'],
  ['2027-01-02 10:00:00.999999999Z', '2027-01-02T10:00:00.999Z'],
  ['2016-12-31T23:59:60Z', '2016-12-31T23:59:59.999Z'],
  ['2028-02-29T00:00:00Z', '2028-02-29T00:00:00.000Z'],
  ['0001-01-01T00:00:00Z', '0001-01-01T00:00:00.000Z'],
])('reads %s as %s', (text, utc) => expect(isoTime(parseRfc3339(text))).toBe(utc));

it.each([
  '2027-01-02',
  '2027-01-02T10:00:00',
  '2027-01-02T10:00Z',
  '2027-01-02T24:00:00Z',
  '2027-02-29T10:00:00Z',
  '2027-04-31T10:00:00Z',
  '2027-01-02T10:00:00+0330',
  '2027-01-02T10:00:00Z\n',
  'Sat, 02 Jan 2027 10:00:00 GMT',
])('refuses %j', (text) => expect(parseRfc3339(text)).toBeUndefined());

it.each(['0000-01-01T00:00:00+01:00', '9999-12-31T23:59:59-01:00'])(
  'refuses %s, which RFC 3339 cannot write in UTC',
  (text) => expect(parseRfc3339(text)).toBeUndefined(),
);

it('reads the same instant from any offset, and cuts finer digits off', () =>
  fc.assert(
    fc.property(
      fc.integer({ min: -2e12, max: 4e12 }),
      fc.integer({ min: -1439, max: 1439 }),
      fc.stringMatching(/^\d{0,12}$/),
      (instant, minutes, finer) => {
        const offset = (minutes < 0 ? '-' : '+') + isoTime(Math.abs(minutes) * 60_000).slice(11, 16);
        expect(parseRfc3339(isoTime(instant + minutes * 60_000).replace('Z', finer + offset))).toBe(instant);
      },
    ),
  ));
