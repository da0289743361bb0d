import { comparePlaces, type EventStatus, type Outcome, pendingSince, publicIdFloor } from '@mlnd/domain';
import type { DataSource } from 'typeorm';
import type { Bounded, EventSearch, FoundEvent } from './event-search.js';
import { byKey, byMinute, givenUp } from './event-statements.js';
import { newestOfEachKind } from './find-attempts.js';
import { inIndexOrder, type Run } from './in-index-order.js';

/** The outcomes of which an event with a status has at least one, unless it awaits its first attempt. */
const TRACES: Partial<Record<EventStatus, Outcome[]>> = {
  delivered: ['delivered'],
  pending: ['retrying'],
  failed: ['retrying', 'failed', 'not_sent'],
};
/** Up to this many attempts, it is quicker to go from them to their events than to look among the events. */
const FEW_TRACES = 1000;

/** The stored events that match a webhook, with their status. */
export async function findEvents(
  database: Pick<DataSource, 'transaction'>,
  search: EventSearch,
): Promise<FoundEvent[]> {
  const { webhook, order, after, limit } = search;
  const bounded: Bounded = {
    ...search,
    now: Date.now(),
    since: Math.max(search.since ?? 0, webhook.createdAt, after && order === 'ASC' ? after.at : 0),
    until: Math.min(
      search.until ?? Number.MAX_SAFE_INTEGER,
      after && order === 'DESC' ? after.at + 1 : Infinity,
    ),
  };
  const found = await inIndexOrder(database, async (run) => {
    const keys = await keysIfFew(run, bounded);
    return keys ? searchAmong(run, bounded, keys) : searchAll(run, bounded);
  });
  return [...new Map(found.map((event) => [event.key, event])).values()]
    .sort((one, other) => comparePlaces(one, other) * (order === 'ASC' ? 1 : -1))
    .slice(0, limit);
}

/** For one status that is rare on this webhook, the events that may have it. */
async function keysIfFew(run: Run, { webhook, statuses, eventType }: Bounded): Promise<string[] | undefined> {
  const outcomes = statuses.length === 1 && TRACES[statuses[0] as EventStatus];
  if (!outcomes) return undefined;
  const [above, below, limit] = [publicIdFloor(0), publicIdFloor(Infinity), FEW_TRACES + 1];
  const search = { webhookId: webhook.id, outcomes, eventType, above, below, limit };
  const traces = await run<{ key: string }>(
    (bind) => `SELECT event_key AS key FROM (${newestOfEachKind(search, bind)}) AS traces LIMIT ${limit}`,
  );
  return traces.length < limit ? traces.map(({ key }) => key) : undefined;
}

async function searchAmong(run: Run, search: Bounded, keys: string[]): Promise<FoundEvent[]> {
  const { webhook, statuses, now, since } = search;
  const recent = { ...search, since: Math.max(since, pendingSince(webhook, now)) };
  const awaited = statuses.includes('pending') ? await run<FoundEvent>((bind) => byMinute(recent, bind)) : [];
  return [...awaited, ...(await run<FoundEvent>((bind) => byKey(search, keys, bind)))];
}

/**
 * An event that is not delivered either has a ladder that gave up, which an index finds, or has none that ended, which
 * makes its minute's checksums differ. In this order, one whose ladder ends meanwhile is found twice rather than never.
 */
async function searchAll(run: Run, search: Bounded): Promise<FoundEvent[]> {
  const { statuses, order, limit } = search;
  const found = await run<FoundEvent>((bind) => byMinute(search, bind));
  if (statuses.includes('delivered') || statuses.every((status) => status === 'missed')) return found;
  // Or each page of a recovery would walk all the later failures that an earlier one made good.
  const last = found[limit - 1];
  const nearer = last && (order === 'ASC' ? { until: last.at + 1 } : { since: last.at });
  return [...found, ...(await run<FoundEvent>((bind) => givenUp({ ...search, ...nearer }, bind)))];
}
