import { parseRfc3339 } from '../time.js';

const MAX_WAIT_MS = 24 * 3_600_000;

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

// The three forms of RFC 9110, 5.6.7. `Date.parse` accepts "-1", and reads the last as local time.
const HTTP_DATES = [
  /^[A-Z][a-z]{2}, (?<day>\d\d?) (?<month>\w{3}) (?<year>\d{4}) (?<time>[\d:]{8}) GMT$/,
  /^[A-Z][a-z]{2,5}day, (?<day>\d\d)-(?<month>\w{3})-(?<year>\d\d) (?<time>[\d:]{8}) GMT$/,
  /^[A-Z][a-z]{2} (?<month>\w{3}) {1,2}(?<day>\d\d?) (?<time>[\d:]{8}) (?<year>\d{4})$/,
];

/** The wait that a `Retry-After` header asks for, from 0 to 24 hours. Undefined if it is not valid. */
export function parseRetryAfter(value: string, now: number): number | undefined {
  const dueAt = /^\d+$/.test(value) ? now + Number(value) * 1000 : parseHttpDate(value, now);
  return dueAt === undefined ? undefined : Math.min(Math.max(dueAt - now, 0), MAX_WAIT_MS);
}

function parseHttpDate(value: string, now: number): number | undefined {
  const { day, month, year, time } = HTTP_DATES.map((form) => form.exec(value)).find(Boolean)?.groups ?? {};
  if (!day || !month || !year) return undefined;
  const fullYear = year.length === 2 ? withCentury(Number(year), now) : year;
  const monthNumber = String(MONTHS.indexOf(month) + 1);
  return parseRfc3339(`${fullYear}-${monthNumber.padStart(2, '0')}-${day.padStart(2, '0')}T${time}Z`);
}

/** The latest year with these last two digits that is at most 50 years ahead. */
function withCentury(twoDigits: number, now: number): number {
  const latest = new Date(now).getUTCFullYear() + 50;
  return latest - ((latest - twoDigits) % 100);
}
