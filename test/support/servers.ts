import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { startKafka } from '../../apps/cli/src/local/kafka.js';
import { startPostgres } from '../../apps/cli/src/local/postgres.js';

declare module 'vitest' {
  interface ProvidedContext {
    kafkaBrokers: string;
    /** A superuser's. Each test file makes a database of its own. */
    postgresUrl: string;
  }
}

/** One Kafka and one Postgres for the whole suite, whatever the environment names. */
export default async function startServers(project: TestProject) {
  const folder = await mkdtemp(join(tmpdir(), 'mlnd-servers-'));
  const [kafka, postgres] = await Promise.all([
    startKafka({
      folder: join(folder, 'kafka'),
      properties: { 'log.flush.interval.ms': Number.MAX_SAFE_INTEGER, 'log.cleaner.backoff.ms': 500 },
    }),
    startPostgres({ folder: join(folder, 'postgres'), settings: { fsync: 'off' } }),
  ]);
  project.provide('kafkaBrokers', kafka.brokers);
  project.provide('postgresUrl', postgres.url);

  return async () => {
    // A clean stop would sync thousands of partitions that are about to be deleted.
    process.kill(kafka.pid, 'SIGKILL');
    await Promise.all([kafka.ended, postgres.stop()]);
    await rm(folder, { recursive: true, force: true });
  };
}
