import pg from 'pg';
import { QueryFailedError } from 'typeorm';

/** SQLSTATE classes: connection, login, no such database, deadlock, resources, locks, shutdown or time-out, I/O. */
const OUTAGE_STATES = /^(08|28|3D|40|53|55|57|58)/;

/** What pg and its pool say when they cannot connect. These errors have no code. */
const NO_CONNECTION = /^(Connection terminated|timeout exceeded when trying to connect)/;

/** Tells a database that is down or overwhelmed from a fault in one of our queries. */
export function isPostgresOutage(error: unknown): boolean {
  const cause: unknown = error instanceof QueryFailedError ? error.driverError : error;
  if (cause instanceof pg.DatabaseError) return OUTAGE_STATES.test(cause.code ?? '');
  if (cause instanceof AggregateError) return cause.errors.every(isPostgresOutage);
  if (error instanceof QueryFailedError) return true;
  return cause instanceof Error && ('syscall' in cause || NO_CONNECTION.test(cause.message));
}
