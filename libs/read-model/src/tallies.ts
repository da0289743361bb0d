import type { AttemptRow } from './entities/attempt-row.js';

export const MINUTE_MS = 60_000;
export const minuteOf = (epochMs: number) => Math.floor(epochMs / MINUTE_MS) * MINUTE_MS;

/**
 * What an event adds to a checksum. With counts, one event that was sent twice would hide another that was missed;
 * with these, it does so once in four billion times. The time keeps a republished copy from standing in for the first.
 */
export const checksumOf = (eventKey: string, at: number) =>
  parseInt(eventKey.slice(0, 8), 16) + (at - minuteOf(at)) + 1;

/**
 * The commonest kind of attempt. All others have an index by kind; these would pay 9% more of Postgres's time for
 * it, so they are found by the tallies.
 */
export const USUAL = { outcome: 'delivered', statusCode: 200, eventType: 'message.delivered' } as const;

export const isUsual = ({ outcome, statusCode, eventType }: AttemptRow) =>
  outcome === USUAL.outcome && statusCode === USUAL.statusCode && eventType === USUAL.eventType;
