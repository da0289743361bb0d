import { pendingSince, typesMatching, UNDELIVERED } from '@mlnd/domain';
import { MINUTE_MS, minuteOf } from '../tallies.js';
import type { Bounded } from './event-search.js';
import { lastSuccessOf, statusOfEvent } from './event-status.js';
import type { Bind } from './parameters.js';
import { isSubscribed } from './subscribed.js';

const FOUND = `event.at, replace(event.key::text, '-', '') AS key, type, product, domain, message_id AS "messageId",
  octet_length(payload) AS bytes, status, has_ended AS "hasEnded"`;

export function byMinute(search: Bounded, bind: Bind): string {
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

export function givenUp(search: Bounded, bind: Bind): string {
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

export function byKey(search: Bounded, keys: string[], bind: Bind): string {
  const { webhook, order, now, since, until, limit } = search;
  return `
    SELECT ${FOUND} FROM (
      SELECT * FROM events WHERE key = ANY(${bind(keys)}) ORDER BY at ${order}, key ${order} OFFSET 0
    ) AS event, LATERAL (${statusOfEvent(webhook, now, bind)}) AS standing
    WHERE at >= ${bind(since)} AND at < ${bind(until)} AND ${isWanted(search, bind)}
    ORDER BY event.at ${order}, event.key ${order} LIMIT ${bind(limit)}`;
}

function isWanted(search: Bounded, bind: Bind): string {
  const { webhook, statuses, order, after, refusalLimit } = search;
  const isBeyond = after
    ? `AND (at <> ${bind(after.at)} OR key ${order === 'ASC' ? '>' : '<'} ${bind(after.key)})`
    : '';
  return `tenant_id = ${bind(webhook.tenantId)} AND ${matches(search, bind)} ${isBeyond}
    AND status = ANY(${bind(statuses)}) ${refusalLimit ? `AND refusals < ${bind(refusalLimit)}` : ''}`;
}

function matches({ webhook: { settings }, eventType }: Bounded, bind: Bind): string {
  const eventTypes = typesMatching(settings.eventTypes).filter((type) => !eventType || type === eventType);
  return isSubscribed({ ...settings, eventTypes }, bind);
}
