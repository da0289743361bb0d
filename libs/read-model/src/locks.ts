import type { DataSource, QueryRunner } from 'typeorm';

const NAMESPACE = 0x6d6c6e64; // "mlnd"

/** The arguments of each of our advisory locks. They hold within one database. */
export const LOCKS = {
  migration: [NAMESPACE, 1],
  activeProjector: [NAMESPACE, 2],
  rebuild: [NAMESPACE, 3],
};

/** Takes a lock for as long as the session's connection lasts, unless another has it. */
export async function tryLock(session: QueryRunner, lock: number[]): Promise<boolean> {
  const taken = await session.manager.query<unknown[]>('SELECT WHERE pg_try_advisory_lock($1, $2)', lock);
  return taken.length > 0;
}

export async function isLocked(database: DataSource, lock: number[]): Promise<boolean> {
  const holders = await database.query<unknown[]>(
    `SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
     WHERE datname = current_database() AND locktype = 'advisory' AND granted AND (classid, objid) = ($1, $2)`,
    lock,
  );
  return holders.length > 0;
}
