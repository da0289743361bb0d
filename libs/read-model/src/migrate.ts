import type { Settings } from '@mlnd/runtime';
import { type DataSource, MigrationExecutor } from 'typeorm';
import { connectDatabase, databaseOptions } from './connect.js';
import { LOCKS } from './locks.js';

/** Creates the tables or brings them up to date. Safe to repeat, and to run twice at once. */
export async function migrateDatabase(settings: Settings): Promise<void> {
  const database = await connectDatabase(databaseOptions(settings, 'write'), ensureTables);
  await database.destroy();
}

export async function ensureTables(database: DataSource): Promise<void> {
  await database.transaction(async (manager) => {
    await manager.query('SELECT pg_advisory_xact_lock($1, $2)', LOCKS.migration);
    const schema = database.driver.schema as string;
    // `IF NOT EXISTS` would need the right to create a schema even where one was made for us.
    const found = await manager.query<unknown[]>('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
    if (found.length === 0) await manager.query(`CREATE SCHEMA ${schema}`);
    await new MigrationExecutor(database, manager.queryRunner).executePendingMigrations();
  });
}

export async function checkTables(database: DataSource): Promise<void> {
  const pending = await new MigrationExecutor(database).getPendingMigrations();
  if (pending.length > 0) throw new Error('its tables are missing or out of date: run `mlnd migrate`');
}
