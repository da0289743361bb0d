import { z } from 'zod';
import { mustBe } from './text.js';

const RFC_3339 =
  /^(\d{4}-\d\d-\d\d)[T ]((?:[01]\d|2[0-3]):[0-5]\d):([0-5]\d|60)(?:\.(\d+))?(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/i;

const [EARLIEST, LATEST] = [Date.parse('0000-01-01T00:00:00Z'), Date.parse('9999-12-31T23:59:59.999Z')];

/** Whether RFC 3339 can write an instant in UTC. */
export const hasFourDigitYear = (epochMs: number) => epochMs >= EARLIEST && epochMs <= LATEST;

/** Milliseconds since the epoch, with finer digits cut off. A leap second is the end of its minute. */
export function parseRfc3339(text: string): number | undefined {
  const [, date, minute, second, fraction = '', offset] = RFC_3339.exec(text) ?? [];
  if (!date || !z.regexes.date.test(date)) return undefined;
  const seconds = second === '60' ? '59.999' : `${second}.${fraction.padEnd(3, '0').slice(0, 3)}`;
  const instant = Date.parse(`${date}T${minute}:${seconds}${offset?.toUpperCase()}`);
  return hasFourDigitYear(instant) ? instant : undefined;
}

const A_TIME = 'an RFC 3339 time with an offset, such as 2027-01-02T10:00:00Z';

export const instantSchema = z
  .string(mustBe(A_TIME))
  .meta({ format: 'date-time' })
  .transform(parseRfc3339)
  .pipe(z.number(`must be ${A_TIME}`));

export const isoTime = (epochMs: number) => new Date(epochMs).toISOString();
