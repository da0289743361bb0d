import type { DataSource } from 'typeorm';
import { type Bind, statement } from './parameters.js';

export type Run = <Row>(write: (bind: Bind) => string) => Promise<Row[]>;

const NO_OTHER_STEPS = ['sort', 'hashagg', 'hashjoin', 'mergejoin', 'bitmapscan', 'seqscan']
  .map((step) => `SET LOCAL enable_${step} = off`)
  .join(';');

/**
 * For statements whose steps must each be read in index order and stop at a limit. The planner cannot know how many
 * rows a minute holds or have a status, and would often read them all to sort them.
 */
export const inIndexOrder = <Result>(
  database: Pick<DataSource, 'transaction'>,
  work: (run: Run) => Promise<Result>,
) =>
  database.transaction(async (manager) => {
    await manager.query(NO_OTHER_STEPS);
    return work((write) => manager.query(...statement(write)));
  });
