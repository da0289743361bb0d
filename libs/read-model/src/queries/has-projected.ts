import type { DataSource } from 'typeorm';
import { CheckpointRow } from '../entities/checkpoint-row.js';

type Position = Omit<CheckpointRow, 'topic'> & { topic: string };

/** Whether the tables hold all of each partition below these offsets. */
export async function hasProjected(database: DataSource, positions: Position[]): Promise<boolean> {
  const stored = await database.manager.find(CheckpointRow);
  const offsets = new Map(stored.map(({ topic, partition, offset }) => [`${topic}/${partition}`, offset]));
  return positions.every(
    ({ topic, partition, offset }) => (offsets.get(`${topic}/${partition}`) ?? 0) >= offset,
  );
}
