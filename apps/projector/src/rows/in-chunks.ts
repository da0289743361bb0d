import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LogRecord } from '@mlnd/kafka';

const CHUNK_RECORDS = 500;

/**
 * Reads the next records while Postgres writes the last, so that a backlog keeps both busy.
 * A chunk takes about 10 ms to read, which is the longest that a fact waits for this thread.
 */
export async function inChunks<Rows>(
  records: LogRecord[],
  read: (chunk: LogRecord[]) => Rows,
  write: (rows: Rows) => Promise<void>,
): Promise<void> {
  const readAt = (start: number) => read(records.slice(start, start + CHUNK_RECORDS));
  let rows = readAt(0);
  for (let next = CHUNK_RECORDS; next < records.length; next += CHUNK_RECORDS) {
    [, rows] = await Promise.all([write(rows), nextTurn().then(() => readAt(next))]);
  }
  await write(rows);
}
