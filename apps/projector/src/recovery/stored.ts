import { isRunning, type Recovery, type Webhook } from '@mlnd/domain';
import { filledEnds, KafkaClient, PROJECTED_TOPICS } from '@mlnd/kafka';
import {
  EventRow,
  type EventSearch,
  findEvents,
  type FoundEvent,
  hasProjected,
  WebhookRow,
} from '@mlnd/read-model';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Any, DataSource } from 'typeorm';

const CONNECTIONS = 3;

export interface Running {
  id: string;
  webhookId: string;
}

export type Recovering = Webhook & { recovery: Recovery };

/** What recoveries read. They take turns at a few connections, and leave the rest to the projection. */
@Injectable()
export class Stored {
  readonly #inTurn = pLimit(CONNECTIONS);

  constructor(
    private readonly database: DataSource,
    private readonly kafka: KafkaClient,
  ) {}

  running(): Promise<Running[]> {
    return this.database.query(
      `SELECT state->'recovery'->>'id' AS id, id AS "webhookId" FROM webhooks WHERE recovering`,
    );
  }

  /** The webhook as it is now, unless the recovery has ended. */
  async webhookOf({ id, webhookId }: Running): Promise<Recovering | undefined> {
    const row = await this.#inTurn(() => this.database.manager.findOneBy(WebhookRow, { id: webhookId }));
    const recovery = row?.state.recovery;
    return row && isRunning(recovery) && recovery.id === id ? { ...row.state, recovery } : undefined;
  }

  /** Gives the way to ask whether the tables hold all that the topics hold now. */
  async mark(): Promise<() => Promise<boolean>> {
    const ends = await this.#inTurn(() => filledEnds(this.kafka, PROJECTED_TOPICS));
    return () => this.#inTurn(() => hasProjected(this.database, ends));
  }

  find(search: EventSearch): Promise<FoundEvent[]> {
    return this.#inTurn(() => findEvents(this.database, search));
  }

  /** Those of the events that are still stored, and for which the recovery has no row. */
  async untried(recoveryId: string, events: FoundEvent[]): Promise<FoundEvent[]> {
    const rows = await this.#inTurn(() =>
      this.database.query<{ position: number }[]>(
        `SELECT position FROM unnest($1::uuid[]) WITH ORDINALITY AS page (event, position)
         WHERE NOT EXISTS (SELECT FROM attempts WHERE event_key = event AND ladder = $2 OFFSET 0)
           AND EXISTS (SELECT FROM events WHERE key = event OFFSET 0) ORDER BY position`,
        [events.map(({ key }) => key), recoveryId],
      ),
    );
    return rows.map(({ position }) => events[position - 1] as FoundEvent);
  }

  /** The turn lasts until `use` is done, so only a few slices of payloads are ever in memory. */
  withPayloads(events: FoundEvent[], use: (payloads: Map<string, Buffer>) => Promise<void>): Promise<void> {
    return this.#inTurn(async () => {
      const rows = await this.database.manager.find(EventRow, {
        select: { key: true, payload: true },
        where: { key: Any(events.map(({ key }) => key)) },
      });
      await use(new Map(rows.map(({ key, payload }) => [key, payload])));
    });
  }
}
