import type { Settings } from '@mlnd/runtime';
import { type DataSource, type EntityManager, MigrationExecutor, type QueryRunner } from 'typeorm';
import { connectDatabase, databaseOptions } from './connect.js';
import { LOCKS } from './locks.js';

/** Creates the tables or brings them up to date. Safe to repeat, and to run twice at once. */
export async function migrateDatabase(settings: Settings): Promise<void> {
  const database = await connectDatabase(databaseOptions(settings, 'write'), ensureTables);
  await database.destroy();
}

export async function ensureTables(database: DataSource): Promise<void> {
  await database.transaction(async (manager) => {
    const runner = manager.queryRunner as QueryRunner;
    const migrations = new MigrationExecutor(database, runner);
    const schema = database.driver.schema as string;
    await checkEncoding(manager);
    await manager.query('SELECT pg_advisory_xact_lock($1, $2)', LOCKS.migration);
    // `IF NOT EXISTS` would need the right to create a schema even where one was made for us.
    if (!(await runner.hasSchema(schema))) await runner.createSchema(schema);

    // With either gone, someone has emptied the database, and what is left is of no known shape or age.
    const isIntact =
      (await runner.hasTable('checkpoints')) && (await migrations.getExecutedMigrations()).length > 0;
    if (!isIntact) {
      const tables = database.entityMetadatas.map(({ tablePath }) => tablePath);
      await manager.query(`DROP TABLE IF EXISTS ${tables.join()}, ${schema}.migrations`);
    }
    await migrations.executePendingMigrations();
  });
}

/** In a narrower encoding, one event in another script would fail its batch for ever. */
async function checkEncoding(manager: EntityManager): Promise<void> {
  const [{ name }] = await manager.query<[{ name: string }]>('SELECT getdatabaseencoding() AS name');
  if (name !== 'UTF8' && name !== 'SQL_ASCII') throw new Error(`its encoding is ${name}, and must be UTF8`);
}

export async function checkTables(database: DataSource): Promise<void> {
  const pending = await new MigrationExecutor(database).getPendingMigrations();
  if (pending.length > 0) throw new Error('its tables are missing or out of date: run `mlnd migrate`');
}

/** For a command that only reads. */
export const readDatabase = (settings: Settings) =>
  connectDatabase(databaseOptions(settings, 'read'), checkTables);
