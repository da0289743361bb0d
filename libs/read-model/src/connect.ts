import { log, messageOf, OperatorError, required, type Settings } from '@mlnd/runtime';
import pg from 'pg';
import { DataSource, type DataSourceOptions } from 'typeorm';
import * as entities from './entities/index.js';
import { ImpatientClient } from './impatient-client.js';
import { CreateTables } from './migrations/create-tables.js';
import { IndexKinds } from './migrations/index-kinds.js';

/** The tables have a schema of their own, so that a rebuild can swap another in. */
export const LIVE_SCHEMA = 'mlnd';

export type Access = 'read' | 'write';

const SESSION_SETTINGS: Record<Access, string> = {
  // With a bitmap, a page of a webhook that has outgrown its statistics would read all its rows to sort them.
  read: `SET default_transaction_read_only = on; SET statement_timeout = '10s'; SET enable_bitmapscan = off`,
  // A frozen writer must not keep its locks from the one that takes over.
  write: `SET idle_in_transaction_session_timeout = '10s'`,
};

export function databaseOptions(settings: Settings, access: Access, schema = LIVE_SCHEMA): DataSourceOptions {
  return {
    type: 'postgres',
    driver: pg,
    url: required(settings, 'DATABASE_URL'),
    schema,
    entities: Object.values(entities),
    migrations: [CreateTables, IndexKinds],
    applicationName: `mlnd-${access}`,
    connectTimeoutMS: 5000,
    installExtensions: false,
    // Offsets, times and versions are all safe integers.
    parseInt8: true,
    poolErrorHandler: (error: Error) =>
      log.debug({ cause: error.message }, 'Lost an idle Postgres connection'),
    extra: {
      // A server that hangs does not enforce `statement_timeout`.
      ...(access === 'read' && { Client: ImpatientClient, query_timeout: 11_000 }),
      keepAlive: true,
      keepAliveInitialDelayMillis: 5000,
      // Compiling a query takes longer than any of ours runs.
      onConnect: (client: pg.Client) =>
        client.query(`SET search_path = ${schema}; SET jit = off; ${SESSION_SETTINGS[access]}`),
    },
  };
}

/** Connects and then runs `prepare`. For start-up and commands: a failure becomes one line for the operator. */
export async function connectDatabase(
  options: DataSourceOptions,
  prepare?: (database: DataSource) => Promise<void>,
): Promise<DataSource> {
  const database = new DataSource(options);
  try {
    await database.initialize();
    await prepare?.(database);
    return database;
  } catch (error) {
    if (database.isInitialized) await database.destroy();
    throw new OperatorError(`Cannot use the Postgres of DATABASE_URL: ${messageOf(error)}`);
  }
}
