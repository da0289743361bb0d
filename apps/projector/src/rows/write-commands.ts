import { CommandRow } from '@mlnd/read-model';
import type { EntityManager } from 'typeorm';
import { insertRows } from './insert-rows.js';

// A command that is decided again, after a crash or under the same Idempotency-Key, can get a second answer,
// and on another topic. Whichever is read first, a change beats an acceptance, and that beats a rejection.
const rankOf = ({ changed, rejection }: CommandRow) => Number(changed) + Number(rejection === null);
const OUTRANKS =
  '(excluded.changed, excluded.rejection IS NULL) > (stored.changed, stored.rejection IS NULL)';

export function writeCommands(manager: EntityManager, rows: CommandRow[]): Promise<void> {
  const best = new Map<string, CommandRow>();
  for (const row of rows) {
    const earlier = best.get(row.id);
    if (!earlier || rankOf(row) > rankOf(earlier)) best.set(row.id, row);
  }
  return insertRows(manager, CommandRow, [...best.values()], OUTRANKS);
}
