import { type AvailableTypes, availableTypes } from '@mlnd/domain';
import type { ReadBatch } from '@mlnd/kafka';
import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Controller, Inject } from '@nestjs/common';
import { EventPattern } from '@nestjs/microservices';
import { writeFacts } from '../facts/write-facts.js';
import { AttemptTallies, EventTallies } from '../history/tallies.js';
import { resultRowsOf, writeResults } from '../history/write-attempts.js';
import { eventRowsOf, writeEvents } from '../history/write-events.js';
import { inChunks } from '../rows/in-chunks.js';
import { Projection } from './projection.js';

// A crash of Postgres may then take the last moment's history, with its checkpoint, and we write it again.
// Facts do wait for the disk: the API has told a tenant that they are readable.
const SKIP_FLUSH = 'SET LOCAL synchronous_commit = off';

@Controller()
export class ProjectionController {
  readonly #available: AvailableTypes;

  constructor(
    private readonly projection: Projection,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    this.#available = availableTypes(settings.MLND_ENABLE_EVENT_TYPES);
  }

  @EventPattern('webhooks')
  webhooks({ records, positions }: ReadBatch): Promise<void> {
    return this.projection.facts.commit(positions, (manager) =>
      writeFacts(manager, records, this.#keptSince),
    );
  }

  @EventPattern('events')
  events({ records, positions }: ReadBatch): Promise<void> {
    return this.projection.history.commit(positions, async (manager) => {
      await manager.query(SKIP_FLUSH);
      const tallies = new EventTallies();
      await inChunks(
        records,
        (chunk) => eventRowsOf(chunk, this.#available, this.#keptSince),
        (rows) => writeEvents(manager, rows, tallies),
      );
      await tallies.write(manager);
    });
  }

  @EventPattern('attempts')
  attempts({ records, positions }: ReadBatch): Promise<void> {
    return this.projection.history.commit(positions, async (manager) => {
      await manager.query(SKIP_FLUSH);
      const tallies = new AttemptTallies();
      await inChunks(
        records,
        (chunk) => resultRowsOf(chunk, this.#keptSince),
        (rows) => writeResults(manager, rows, tallies),
      );
      await tallies.write(manager);
    });
  }

  /** Kafka drops whole segments, so it still holds records that are past the retention. */
  get #keptSince(): number {
    return Date.now() - this.settings.MLND_RETENTION;
  }
}
