import { keyOfPartition, type Position, type Topic } from '@mlnd/kafka';
import { CheckpointRow } from '@mlnd/read-model';
import { type EntityManager, In } from 'typeorm';

/** The stored checkpoints as one writer last saw them. */
export class Checkpoints {
  readonly #known: Map<string, Position>;

  private constructor(stored: Position[]) {
    this.#known = new Map(stored.map((position) => [keyOfPartition(position), position]));
  }

  static async load(manager: EntityManager, topics: readonly Topic[]): Promise<Checkpoints> {
    return new Checkpoints(await manager.findBy(CheckpointRow, { topic: In(topics) }));
  }

  get positions(): Position[] {
    return [...this.#known.values()];
  }

  /**
   * Moves the stored checkpoints, and says whether all were where we knew them. It comes first in a batch's
   * transaction: its locks keep a second writer, and a rebuild's swap, out of the rest.
   */
  async move(manager: EntityManager, positions: Position[]): Promise<boolean> {
    const moves = positions.map((to) => ({ ...to, known: this.#known.get(keyOfPartition(to))?.offset }));
    const moved = await manager.query<unknown[]>(
      `WITH moves AS (
         SELECT * FROM json_to_recordset($1) AS (topic text, partition integer, "offset" bigint, known bigint)
       ), updated AS (
         UPDATE checkpoints SET log_offset = moves.offset FROM moves
         WHERE (checkpoints.topic, log_partition, log_offset) = (moves.topic, partition, known) RETURNING 1
       ), inserted AS (
         INSERT INTO checkpoints (topic, log_partition, log_offset)
         SELECT topic, partition, "offset" FROM moves WHERE known IS NULL ON CONFLICT DO NOTHING RETURNING 1
       )
       SELECT FROM updated UNION ALL SELECT FROM inserted`,
      [JSON.stringify(moves)],
    );
    return moved.length === moves.length;
  }

  /** To be called once a move is committed. */
  remember(positions: Position[]): void {
    for (const position of positions) this.#known.set(keyOfPartition(position), position);
  }
}
