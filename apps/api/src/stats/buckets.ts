import { MINUTE_MS } from '@mlnd/read-model';

const MOST_BUCKETS = 62;
const DAY_MS = 24 * 60 * MINUTE_MS;
const WIDTHS_MS = [1, 5, 15, 60, 360].map((minutes) => minutes * MINUTE_MS);

/** The buckets that cover a span: minutes for an hour, hours for a day, days for a month. */
export function bucketsOver(since: number, now: number): { widthMs: number; starts: number[] } {
  const leastMs = (now - since) / (MOST_BUCKETS - 1);
  const widthMs = WIDTHS_MS.find((width) => width >= leastMs) ?? Math.ceil(leastMs / DAY_MS) * DAY_MS;
  const starts = [];
  for (let start = Math.floor(since / widthMs) * widthMs; start <= now; start += widthMs) starts.push(start);
  return { widthMs, starts };
}
