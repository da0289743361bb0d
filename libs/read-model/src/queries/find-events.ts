import {
  comparePlaces,
  type EventPlace,
  type EventStatus,
  type EventType,
  pendingSince,
  typesMatching,
  UNDELIVERED,
  type Webhook,
} from '@mlnd/domain';
import type { DataSource } from 'typeorm';
import type { EventRow } from '../entities/event-row.js';
import { MINUTE_MS, minuteOf } from '../tallies.js';
import { lastSuccessOf, statusOfEvent } from './event-status.js';
import { type Bind, statement } from './parameters.js';
import { isSubscribed } from './subscribed.js';

export interface EventSearch {
  webhook: Webhook;
  statuses: readonly EventStatus[];
  since?: number | undefined;
  until?: number | undefined;
  eventType?: EventType | undefined;
  order: 'ASC' | 'DESC';
  /** The last event of the page before. */
  after?: EventPlace | null | undefined;
  limit: number;
}

export interface FoundEvent extends Pick<
  EventRow,
  'at' | 'key' | 'type' | 'product' | 'domain' | 'messageId'
> {
  status: EventStatus;
  /** Whether a ladder with this event's `eventAt` has ended. */
  hasEnded: boolean;
  bytes: number;
}

/** A search whose period is known, and narrowed to what lies beyond `after`. */
type Bounded = EventSearch & { since: number; until: number; now: number };

// Each step must be read in index order and stop at the limit. The planner cannot know how many events a minute
// holds or have a status, and would often read them all to sort them.
const IN_INDEX_ORDER = ['sort', 'hashagg', 'hashjoin', 'mergejoin', 'bitmapscan', 'seqscan']
  .map((step) => `SET LOCAL enable_${step} = off`)
  .join(';');

const FOUND = `event.at, replace(event.key::text, '-', '') AS key, type, product, domain, message_id AS "messageId",
  octet_length(payload) AS bytes, status, has_ended AS "hasEnded"`;

/**
 * The stored events that match a webhook, with their status. One that is not delivered either has a ladder that gave
 * up, which an index finds, or has none that ended, which makes its minute's checksums differ. No other is looked at.
 */
export async function findEvents(database: DataSource, search: EventSearch): Promise<FoundEvent[]> {
  const { webhook, statuses, order, after, limit } = search;
  const bounded: Bounded = {
    ...search,
    now: Date.now(),
    since: Math.max(search.since ?? 0, webhook.createdAt, after && order === 'ASC' ? after.at : 0),
    until: Math.min(
      search.until ?? Number.MAX_SAFE_INTEGER,
      after && order === 'DESC' ? after.at + 1 : Infinity,
    ),
  };
  const needsGivenUp = !statuses.includes('delivered') && statuses.some((status) => status !== 'missed');

  const found = await database.transaction(async (manager) => {
    const run = (write: typeof byMinute) =>
      manager.query<FoundEvent[]>(...statement((bind) => write(bounded, bind)));
    await manager.query(IN_INDEX_ORDER);
    // In this order, an event whose ladder ends between the two is found twice rather than never.
    return [...(await run(byMinute)), ...(needsGivenUp ? await run(givenUp) : [])];
  });
  return [...new Map(found.map((event) => [event.key, event])).values()]
    .sort((one, other) => comparePlaces(one, other) * (order === 'ASC' ? 1 : -1))
    .slice(0, limit);
}

function byMinute(search: Bounded, bind: Bind): string {
  const { webhook, statuses, order, now, since } = search;
  const wantsUndelivered = statuses.every((status) => UNDELIVERED.includes(status));
  const until = wantsUndelivered ? Math.min(search.until, pendingSince(webhook, now)) : search.until;
  const limit = bind(search.limit);
  return `
    SELECT found.* FROM (${minutesToSearch({ ...search, until }, bind)}) AS minutes, LATERAL (
      SELECT ${FOUND} FROM events AS event, LATERAL (${statusOfEvent(webhook, now, bind)}) AS standing
      WHERE at >= greatest(minute, ${bind(since)}) AND at < least(minute + ${MINUTE_MS}, ${bind(until)})
        AND ${isWanted(search, bind)}
      ORDER BY event.at ${order}, event.key ${order} LIMIT ${limit}
    ) AS found
    ORDER BY minute ${order}, found.at ${order}, found.key COLLATE "C" ${order} LIMIT ${limit}`;
}

function minutesToSearch(search: Bounded, bind: Bind): string {
  const { webhook, statuses, order } = search;
  const isInPeriod = `minute >= ${bind(minuteOf(search.since))} AND minute < ${bind(search.until)}`;
  const ofTenant = `FROM event_tallies WHERE tenant_id = ${bind(webhook.tenantId)} AND ${isInPeriod}`;
  const isSought = matches(search, bind);
  if (statuses.includes('delivered')) {
    // A minute more, for a clock that is behind the broker's.
    const cap = statuses.length === 1 ? `AND minute < ${lastSuccessOf(webhook.id, bind)} + ${MINUTE_MS}` : '';
    return `SELECT DISTINCT minute ${ofTenant} AND ${isSought} ${cap} ORDER BY minute ${order}`;
  }

  // A webhook whose filters were narrowed has ladders for more than it matches now, most often for everything.
  return `
    SELECT minute FROM (
      (SELECT minute, checksum, ${isSubscribed(webhook.settings, bind)} AS is_ours, ${isSought} AS is_sought
       ${ofTenant} ORDER BY minute ${order})
      UNION ALL
      (SELECT minute, -checksum, true, false
       FROM attempt_tallies WHERE webhook_id = ${bind(webhook.id)} AND ${isInPeriod} ORDER BY minute ${order})
    ) AS tallies
    GROUP BY minute HAVING bool_or(is_sought) AND sum(checksum) FILTER (WHERE is_ours) <> 0 AND sum(checksum) <> 0
    ORDER BY minute ${order}`;
}

function givenUp(search: Bounded, bind: Bind): string {
  const { webhook, order, now, since, until, limit } = search;
  return `
    SELECT found.* FROM (
      SELECT DISTINCT event_at, event_key FROM attempts
      WHERE webhook_id = ${bind(webhook.id)} AND outcome IN ('failed', 'not_sent')
        AND event_at >= ${bind(since)} AND event_at < ${bind(until)}
      ORDER BY event_at ${order}, event_key ${order}
    ) AS last, LATERAL (
      SELECT ${FOUND} FROM (SELECT * FROM events WHERE key = last.event_key OFFSET 0) AS event,
        LATERAL (${statusOfEvent(webhook, now, bind)}) AS standing
      WHERE at = last.event_at AND ${isWanted(search, bind)} OFFSET 0
    ) AS found
    ORDER BY event_at ${order}, event_key ${order} LIMIT ${bind(limit)}`;
}

function isWanted(search: Bounded, bind: Bind): string {
  const { webhook, statuses, order, after } = search;
  const isBeyond = after
    ? `AND (at <> ${bind(after.at)} OR key ${order === 'ASC' ? '>' : '<'} ${bind(after.key)})`
    : '';
  return `tenant_id = ${bind(webhook.tenantId)} AND ${matches(search, bind)} ${isBeyond}
    AND status = ANY(${bind(statuses)})`;
}

function matches({ webhook: { settings }, eventType }: Bounded, bind: Bind): string {
  const eventTypes = typesMatching(settings.eventTypes).filter((type) => !eventType || type === eventType);
  return isSubscribed({ ...settings, eventTypes }, bind);
}
