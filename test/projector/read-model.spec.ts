import {
  connectDatabase,
  databaseOptions,
  EventRow,
  migrateDatabase,
  ReadModelModule,
} from '@mlnd/read-model';
import { Health, loadSettings, OperatorError } from '@mlnd/runtime';
import { NEST_OPTIONS, RuntimeModule } from '@mlnd/runtime/nest';
import { NestFactory } from '@nestjs/core';
import { DataSource } from 'typeorm';
import { expect, it, onTestFinished } from 'vitest';
import { prepareInstallation } from '../support/installation.js';
import { freePort } from '../../apps/cli/src/local/ports.js';

async function emptyDatabase() {
  const mlnd = await prepareInstallation();
  onTestFinished(() => mlnd.close());
  return { mlnd, settings: loadSettings(mlnd.env) };
}

async function startReader(settings) {
  const health = new Health();
  const imports = [RuntimeModule.of({ settings, health }), ReadModelModule.to('read')];
  const app = await NestFactory.createApplicationContext({ module: class Reader {}, imports }, NEST_OPTIONS);
  onTestFinished(() => app.close());
  return { health, database: app.get(DataSource) };
}

it('migrates three times at once, to tables that have exactly the columns of the entities', async () => {
  const { mlnd, settings } = await emptyDatabase();
  await Promise.all([1, 2, 3].map(() => migrateDatabase(settings)));
  const { database } = await startReader(settings);

  const columns = await mlnd.sql(`
    SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable) AS line
    FROM information_schema.columns WHERE table_schema = 'mlnd' AND table_name <> 'migrations'`);
  const declared = database.entityMetadatas.flatMap(({ tableName, columns }) =>
    columns.map((each) =>
      [tableName, each.databaseName, each.type, each.isNullable ? 'YES' : 'NO'].join(' '),
    ),
  );
  expect(columns.map(({ line }) => line as string).sort()).toEqual(declared.sort());
});

it('gives a reader keys and numbers as the domain has them, and lets it write nothing', async () => {
  const { mlnd, settings } = await emptyDatabase();
  await migrateDatabase(settings);
  const key = '0123456789abcdef'.repeat(2);
  await mlnd.sql(
    `INSERT INTO mlnd.events (key, at, log_partition, log_offset, tenant_id, source_id, type, payload)
     VALUES ($1, 1798848000000, 0, 0, 'acme', 'a', 'message.failed', '')`,
    [key],
  );
  const { database } = await startReader(settings);

  expect(await database.manager.findOneBy(EventRow, { key })).toMatchObject({ key, at: 1798848000000 });
  await expect(database.query('DELETE FROM events')).rejects.toThrow('read-only');
});

it('outlives the loss of its idle connections, and is not ready without its tables', async () => {
  const { mlnd, settings } = await emptyDatabase();
  await migrateDatabase(settings);
  const { health } = await startReader(settings);

  await mlnd.sql(`SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity
                  WHERE datname = current_database() AND pid <> pg_backend_pid()`);
  await expect.poll(() => health.problems()).toEqual([]);
  await mlnd.sql('DROP SCHEMA mlnd CASCADE');
  expect(await health.problems()).toEqual([expect.stringContaining('postgres: unusable')]);
});

it('drops a connection that has gone silent, with its transaction', async () => {
  const { settings } = await emptyDatabase();
  const options = databaseOptions(settings, 'read');
  const database = await connectDatabase({ ...options, extra: { ...options.extra, query_timeout: 2000 } });
  onTestFinished(() => database.destroy());
  const backend = async (manager) => (await manager.query('SELECT pg_backend_pid() AS pid'))[0].pid;

  let silent;
  const stuck = database.transaction(async (manager) => {
    silent = await backend(manager);
    await manager.query('SELECT pg_sleep(8)');
  });
  await expect(stuck).rejects.toThrow('Query read timeout');
  expect(await backend(database)).not.toBe(silent);
});

it('names the cause when a reader cannot start', async () => {
  const { settings } = await emptyDatabase();
  const refusalOf = async (change) => {
    const DATABASE_URL = Object.assign(new URL(settings.DATABASE_URL), change).href;
    const error = await startReader({ ...settings, DATABASE_URL }).catch((error) => error);
    expect(error).toBeInstanceOf(OperatorError);
    return error.message;
  };

  expect(await refusalOf({})).toContain('run `mlnd migrate`');
  expect(await refusalOf({ password: 'wrong' })).toContain('password authentication failed');
  expect(await refusalOf({ port: await freePort() })).toContain('ECONNREFUSED');
});
