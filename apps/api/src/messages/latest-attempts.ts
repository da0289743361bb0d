import { AttemptRow, WebhookRow } from '@mlnd/read-model';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { In, type Repository } from 'typeorm';
import { z } from 'zod';
import { attemptSchema, LISTED_COLUMNS, viewOfAttempt } from '../deliveries/attempt.view.js';

const latestAttemptSchema = attemptSchema.extend({ webhookId: z.string() }).meta({ id: 'LatestAttempt' });
export type LatestAttempt = z.output<typeof latestAttemptSchema>;

export const latestAttemptsSchema = z
  .array(latestAttemptSchema)
  .describe('For each webhook that has attempts at this event, the latest');

/** Answers "did my endpoints hear of it?". */
@Injectable()
export class LatestAttempts {
  constructor(@InjectRepository(AttemptRow) private readonly rows: Repository<AttemptRow>) {}

  /** By event key. Deleted webhooks are left out, so an event has at most a tenant's 100. */
  async of(tenantId: string, eventKeys: string[]): Promise<(eventKey: string) => LatestAttempt[]> {
    const rows = await this.rows
      .createQueryBuilder('attempt')
      .setFindOptions({ select: { ...LISTED_COLUMNS, eventKey: true }, where: { eventKey: In(eventKeys) } })
      .distinctOn(['attempt.eventKey', 'attempt.webhookId'])
      .orderBy({ 'attempt.eventKey': 'ASC', 'attempt.webhookId': 'ASC', 'attempt.publicId': 'DESC' })
      .getMany();
    // Not a join, which would tempt the planner to walk each webhook's whole history.
    const webhooks = await this.rows.manager.find(WebhookRow, {
      select: { id: true },
      where: { tenantId, deleted: false },
    });
    const existing = new Set(webhooks.map(({ id }) => id));
    return (eventKey) =>
      rows
        .filter((row) => row.eventKey === eventKey && existing.has(row.webhookId))
        .map((row) => ({ webhookId: row.webhookId, ...viewOfAttempt(row) }));
  }
}
