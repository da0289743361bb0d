import { KafkaClient } from '@mlnd/kafka';
import { startConsuming } from '@mlnd/kafka/nest';
import { connectDatabase, databaseOptions, LOCKS, ReadModelModule, tryLock } from '@mlnd/read-model';
import { Health, messageOf, OperatorError, type Settings } from '@mlnd/runtime';
import { RuntimeModule } from '@mlnd/runtime/nest';
import type { QueryRunner } from 'typeorm';
import { Projection } from '../projection/projection.js';
import { ProjectionModule, READERS } from '../projection/projection.module.js';
import { deferIndexes } from './deferred-indexes.js';
import { showProgress } from './progress.js';
import { HOLD_MS, RETIRED_SCHEMA, SHADOW_SCHEMA, trySwap } from './swap.js';

class RebuildModule {}

/** Projects the topics from their start into a shadow schema, and swaps that in. Until then nothing live is touched. */
export async function rebuild(settings: Settings): Promise<void> {
  const database = await connectDatabase(databaseOptions(settings, 'write', SHADOW_SCHEMA));
  // The swap runs on the connection that holds the lock, so a rebuild that has lost it cannot swap.
  const session = database.createQueryRunner();
  try {
    if (!(await tryLock(session, LOCKS.rebuild))) throw new OperatorError('Another rebuild is running');
    await session.query(`DROP SCHEMA IF EXISTS ${SHADOW_SCHEMA}, ${RETIRED_SCHEMA} CASCADE`);
    await replaceTables(settings, session);
    await session.query(`DROP SCHEMA IF EXISTS ${RETIRED_SCHEMA} CASCADE`);
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(`The rebuild stopped, and can be run again: ${messageOf(error)}`);
  } finally {
    await database.destroy();
  }
}

async function replaceTables(settings: Settings, session: QueryRunner): Promise<void> {
  const imports = [
    RuntimeModule.of({ settings, health: new Health() }),
    ReadModelModule.to('write', SHADOW_SCHEMA),
    ProjectionModule,
  ];
  const app = await startConsuming({ module: RebuildModule, imports }, READERS);
  const shadow = app.get(Projection);
  const makeIndexes = await deferIndexes(session);
  const done = new AbortController();
  const projecting = shadow.run(done.signal);
  const unlessFailed = <Result>(step: Promise<Result>) => Promise.race([step, projecting]);

  try {
    await unlessFailed(load(app.get(KafkaClient), shadow));
    console.error('Making the indexes');
    await unlessFailed(makeIndexes());
    // Without statistics, the API's first queries would be planned as if the tables were empty.
    const tables = session.dataSource.entityMetadatas.map(({ tablePath }) => tablePath);
    await unlessFailed(session.query(`ANALYZE ${tables.join()}`));
    do await unlessFailed(closeIn(shadow));
    while (!(await trySwap(session, shadow)));
  } finally {
    done.abort();
    await app.close();
  }
}

async function load(kafka: KafkaClient, shadow: Projection): Promise<void> {
  const endProgress = await showProgress(kafka, shadow);
  await shadow.catchUp().finally(endProgress);
}

/** Catches up on what came during the last catching up, until that is quick enough to hold the live projector for. */
async function closeIn(shadow: Projection): Promise<void> {
  for (;;) {
    const startedAt = performance.now();
    await shadow.catchUp();
    if (performance.now() - startedAt < HOLD_MS / 2) return;
  }
}
