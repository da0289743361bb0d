import { isoTime, publicIdFloor, UNDELIVERED, type Webhook } from '@mlnd/domain';
import { findEvents, lastSuccessOf, MINUTE_MS, minuteOf, statement } from '@mlnd/read-model';
import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { timestampOf } from '../http/fields.js';
import { Webhooks } from '../webhooks/webhooks.js';
import { bucketsOver } from './buckets.js';
import { type Counts, MAX_UNDELIVERED, type StatsQuery, type StatsView } from './stats.schemas.js';

const DEFAULT_SPAN_MS = 24 * 3_600_000;

type Bucket = Counts & { start: number };

function sumOf(buckets: Counts[]): Counts {
  const sum = (name: keyof Counts) => buckets.reduce((total, bucket) => total + bucket[name], 0);
  return {
    delivered: sum('delivered'),
    retrying: sum('retrying'),
    failed: sum('failed'),
    notSent: sum('notSent'),
  };
}

@Injectable()
export class Stats {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly webhooks: Webhooks,
    private readonly database: DataSource,
  ) {}

  async read(tenantId: string, id: string, query: StatsQuery): Promise<StatsView> {
    const webhook = await this.webhooks.get(tenantId, id);
    const now = Date.now();
    const since = Math.max(
      query.since ?? minuteOf(now - DEFAULT_SPAN_MS),
      now - this.settings.MLND_RETENTION,
    );
    const { widthMs, starts } = bucketsOver(since, now);
    const counted = await this.#count(id, since, widthMs);
    return {
      ...sumOf(counted),
      since: isoTime(since),
      bucketSeconds: widthMs / 1000,
      buckets: starts.map((start) => ({
        start: isoTime(start),
        ...sumOf(counted.filter((bucket) => bucket.start === start)),
      })),
      lastSuccessAt: timestampOf(await this.#lastSuccess(id)),
      undelivered: await this.#undelivered(webhook),
    };
  }

  /** Whole minutes come from the tallies, and the part of a minute before them from the attempts themselves. */
  #count(webhookId: string, since: number, widthMs: number): Promise<Bucket[]> {
    const wholeSince = minuteOf(since + MINUTE_MS - 1);
    return this.database.query(
      `SELECT minute - minute % $2 AS start, sum(delivered) AS delivered, sum(retrying) AS retrying,
         sum(failed) AS failed, sum(not_sent) AS "notSent"
       FROM (
         SELECT minute, delivered, retrying, failed, not_sent FROM attempt_tallies
         WHERE webhook_id = $1 AND minute >= $3
         UNION ALL
         SELECT $3 - ${MINUTE_MS}, (outcome = 'delivered')::int, (outcome = 'retrying')::int,
           (outcome = 'failed')::int, (outcome = 'not_sent')::int
         FROM attempts WHERE webhook_id = $1 AND public_id > $4 AND public_id < $5
       ) AS counts GROUP BY start`,
      [webhookId, widthMs, wholeSince, publicIdFloor(since), publicIdFloor(wholeSince)],
    );
  }

  async #lastSuccess(webhookId: string): Promise<number | null> {
    const [{ at }] = await this.database.query<[{ at: number | null }]>(
      ...statement((bind) => `SELECT ${lastSuccessOf(webhookId, bind)} AS at`),
    );
    return at;
  }

  async #undelivered(webhook: Webhook): Promise<number> {
    const search = { webhook, statuses: UNDELIVERED, order: 'DESC', limit: MAX_UNDELIVERED } as const;
    return (await findEvents(this.database, search)).length;
  }
}
