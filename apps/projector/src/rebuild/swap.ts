import { LIVE_SCHEMA, LOCKS } from '@mlnd/read-model';
import pTimeout, { TimeoutError } from 'p-timeout';
import { QueryFailedError, type QueryRunner } from 'typeorm';
import type { Projection } from '../projection/projection.js';

export const SHADOW_SCHEMA = `${LIVE_SCHEMA}_shadow`;
export const RETIRED_SCHEMA = `${LIVE_SCHEMA}_retired`;

/** The longest wait for the live projector's batch, and then the longest that it is held. The API waits 5 s for it. */
export const HOLD_MS = 2000;
const LOCK_NOT_AVAILABLE = '55P03';

/**
 * Holds the live projector still, lets the shadow tables reach the topics' ends, which the live ones cannot
 * have passed, and swaps the two. So no answer goes backwards, and readers never wait. False if it took too long.
 */
export async function trySwap(session: QueryRunner, shadow: Projection): Promise<boolean> {
  try {
    await session.manager.transaction(async (manager) => {
      await manager.query(`SET LOCAL lock_timeout = ${HOLD_MS}`);
      await manager.query('SELECT pg_advisory_xact_lock($1, $2)', LOCKS.migration);
      if (await session.hasTable(`${LIVE_SCHEMA}.checkpoints`)) {
        await manager.query(`LOCK ${LIVE_SCHEMA}.checkpoints IN EXCLUSIVE MODE`);
      }
      await pTimeout(shadow.catchUp(), { milliseconds: HOLD_MS });

      // A batch looks its tables up by name for each statement, so none may be under way.
      await manager.query(`LOCK ${SHADOW_SCHEMA}.checkpoints IN EXCLUSIVE MODE`);
      if (await session.hasSchema(LIVE_SCHEMA)) {
        await manager.query(`ALTER SCHEMA ${LIVE_SCHEMA} RENAME TO ${RETIRED_SCHEMA}`);
      }
      await manager.query(`ALTER SCHEMA ${SHADOW_SCHEMA} RENAME TO ${LIVE_SCHEMA}`);
    });
    return true;
  } catch (error) {
    if (error instanceof TimeoutError || isLockTimeout(error)) return false;
    throw error;
  }
}

const isLockTimeout = (error: unknown) =>
  error instanceof QueryFailedError && (error.driverError as { code?: string }).code === LOCK_NOT_AVAILABLE;
