import { publicIdFloor } from '@mlnd/domain';
import { minuteOf } from '@mlnd/read-model';
import type { DataSource } from 'typeorm';

const OWNERS_A_STEP = 500;
const ROWS_A_STEP = 2000;

/** A table with an index on (`owner`, `time`). An index on time alone would tax every insert. */
export interface Expiring {
  table: string;
  owner: string;
  time: string;
  /** A time as the column holds it. */
  stored?: (epochMs: number) => string | number;
}

/** A webhook's own row goes when the `webhooks` topic forgets it. */
export const EXPIRING: Expiring[] = [
  // Events go first: one that outlived its attempts would look undelivered.
  { table: 'events', owner: 'tenant_id', time: 'at' },
  { table: 'attempts', owner: 'webhook_id', time: 'public_id', stored: publicIdFloor },
  { table: 'attempt_tallies', owner: 'webhook_id', time: 'minute', stored: minuteOf },
  { table: 'event_tallies', owner: 'tenant_id', time: 'minute', stored: minuteOf },
  { table: 'recoveries', owner: 'webhook_id', time: 'ended_at' },
  { table: 'commands', owner: 'tenant_id', time: 'at' },
  { table: 'notifications', owner: 'tenant_id', time: 'created_at' },
];

/** Deletes a table's rows from before `keptSince` in short transactions, and yields how many after each. */
export async function* sweep(
  database: DataSource,
  expiring: Expiring,
  keptSince: number,
): AsyncGenerator<number> {
  const { table, owner, time, stored = String } = expiring;
  let owners = await ownersAfter(database, expiring, '');
  while (owners.length > 0) {
    const [, deleted] = await database.query<[unknown, number]>(
      `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(
         SELECT expired.ctid FROM unnest($1::text[]) AS owners (id), LATERAL (
           SELECT ctid FROM ${table} WHERE ${owner} = owners.id AND ${time} < $2 ORDER BY ${time} LIMIT $3
         ) AS expired LIMIT $3))`,
      [owners, stored(keptSince), ROWS_A_STEP],
    );
    yield deleted;
    if (deleted < ROWS_A_STEP) owners = await ownersAfter(database, expiring, owners.at(-1) as string);
  }
}

/** Hops through the index from owner to owner, so it also finds those of whom no other table knows. */
async function ownersAfter(
  database: DataSource,
  { table, owner }: Expiring,
  last: string,
): Promise<string[]> {
  const after = (id: string) => `(SELECT min(${owner}) FROM ${table} WHERE ${owner} > ${id})`;
  const owners = await database.query<{ id: string }[]>(
    `WITH RECURSIVE owners (id) AS (
       SELECT ${after('$1')} UNION ALL SELECT ${after('owners.id')} FROM owners WHERE owners.id IS NOT NULL
     )
     SELECT id FROM owners WHERE id IS NOT NULL LIMIT $2`,
    [last, OWNERS_A_STEP],
  );
  return owners.map(({ id }) => id);
}
