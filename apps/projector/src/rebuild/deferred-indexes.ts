import type { QueryRunner } from 'typeorm';
import { SHADOW_SCHEMA } from './swap.js';

/**
 * Drops the indexes of history that only readers need, and gives the way to make them again. One sort at the end
 * costs less than an insert for each row, and stays quick once a random index has outgrown the memory.
 */
export async function deferIndexes(session: QueryRunner): Promise<() => Promise<void>> {
  const indexes = await session.manager.query<{ name: string; definition: string }[]>(
    `SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid) AS definition
     FROM pg_index WHERE indrelid = ANY($1::regclass[]) AND NOT indisunique`,
    [[`${SHADOW_SCHEMA}.events`, `${SHADOW_SCHEMA}.attempts`]],
  );
  for (const { name } of indexes) await session.query(`DROP INDEX ${name}`);
  return async () => {
    for (const { definition } of indexes) await session.query(definition);
  };
}
