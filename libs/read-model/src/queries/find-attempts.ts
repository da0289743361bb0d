import { type EventType, type Outcome, publicIdFloor, timeOfPublicId } from '@mlnd/domain';
import type { DataSource } from 'typeorm';
import { MINUTE_MS, minuteOf, USUAL } from '../tallies.js';
import { inIndexOrder } from './in-index-order.js';
import type { Bind } from './parameters.js';

export interface AttemptSearch {
  webhookId: string;
  outcomes: readonly Outcome[];
  eventType?: EventType | undefined;
  statusCode?: number | undefined;
  /** A `publicId`, or a `publicIdFloor`, that all must be above. */
  above: string;
  below: string;
  limit: number;
}

// The key and the condition of `attempts_by_kind`. As one text, the key leaves the planner no other index to choose.
const KIND = `webhook_id || outcome || event_type || coalesce(status_code, 0)::text`;
const KEY = `${KIND} || ' ' || public_id`;
const IS_UNUSUAL = `(outcome <> '${USUAL.outcome}' OR status_code IS DISTINCT FROM ${USUAL.statusCode}
  OR event_type <> '${USUAL.eventType}')`;

/** The `publicId`s of a webhook's newest attempts with some outcome, type and status, however rare those are. */
export async function findAttempts(
  database: Pick<DataSource, 'transaction'>,
  search: AttemptSearch,
): Promise<string[]> {
  const found = await inIndexOrder(database, (run) =>
    run<{ id: string }>(
      (bind) => `SELECT public_id AS id FROM (${newestOfEachKind(search, bind)}) AS newest
                 ORDER BY public_id DESC LIMIT ${bind(search.limit)}`,
    ),
  );
  return found.map(({ id }) => id);
}

/** Up to `limit` rows of `public_id` and `event_key` for each kind of attempt that matches, in no order. */
export function newestOfEachKind(search: AttemptSearch, bind: Bind): string {
  const { outcomes, eventType = USUAL.eventType, statusCode = USUAL.statusCode } = search;
  const wantsUsual =
    outcomes.includes(USUAL.outcome) && eventType === USUAL.eventType && statusCode === USUAL.statusCode;
  return (wantsUsual ? [unusual, usual] : [unusual])
    .map((write) => `(${write(search, bind)})`)
    .join(' UNION ALL ');
}

/** Hops through the index from kind to kind: `!` sorts after the space in a key, and `~` after all else in it. */
function unusual(
  { webhookId, outcomes, eventType, statusCode, above, below, limit }: AttemptSearch,
  bind: Bind,
): string {
  const webhook = `${bind(webhookId)}::text COLLATE "C"`;
  const isWanted = [
    `outcome = ANY(${bind(outcomes)})`,
    eventType !== undefined && `event_type = ${bind(eventType)}`,
    statusCode !== undefined && `status_code = ${bind(statusCode)}`,
  ];
  return `
    WITH RECURSIVE kinds (kind, is_wanted) AS (
      SELECT ${webhook}, false
      UNION ALL
      SELECT next.* FROM kinds, LATERAL (
        SELECT ${KIND}, ${isWanted.filter(Boolean).join(' AND ')} FROM attempts
        WHERE ${IS_UNUSUAL} AND ${KEY} > kind || '!' AND ${KEY} < ${webhook} || '~' ORDER BY ${KEY} LIMIT 1
      ) AS next
    )
    SELECT found.* FROM kinds, LATERAL (
      SELECT public_id, event_key FROM attempts
      WHERE ${IS_UNUSUAL} AND ${KEY} > kind || ${bind(` ${above}`)} AND ${KEY} < kind || ${bind(` ${below}`)}
      ORDER BY ${KEY} DESC LIMIT ${bind(limit)}
    ) AS found WHERE is_wanted`;
}

/** Looks only into the minutes that have any. */
function usual({ webhookId, above, below, limit }: AttemptSearch, bind: Bind): string {
  const isOurs = `webhook_id = ${bind(webhookId)}`;
  return `
    SELECT found.* FROM (
      SELECT minute, delivered - unusual_successes AS count FROM attempt_tallies
      WHERE ${isOurs} AND delivered > unusual_successes
        AND minute >= ${bind(minuteOf(timeOfPublicId(above)))} AND minute <= ${bind(timeOfPublicId(below))}
      ORDER BY minute DESC
    ) AS minutes, LATERAL (
      SELECT public_id, event_key FROM attempts
      WHERE ${isOurs} AND NOT ${IS_UNUSUAL} AND public_id > greatest(${publicIdFloorSql('minute')}, ${bind(above)})
        AND public_id < least(${publicIdFloorSql(`(minute + ${MINUTE_MS})`)}, ${bind(below)})
      ORDER BY public_id DESC LIMIT least(count, ${bind(limit)})
    ) AS found
    ORDER BY minute DESC, public_id DESC LIMIT ${bind(limit)}`;
}

/** `publicIdFloor` of a `bigint` in SQL. */
export const publicIdFloorSql = (time: string) =>
  Array.from(
    publicIdFloor(0),
    (_, place) =>
      `substr('0123456789abcdefghijklmnopqrstuvwxyz', (${time} / ${36 ** place} % 36)::int + 1, 1)`,
  )
    .reverse()
    .join(' || ');
