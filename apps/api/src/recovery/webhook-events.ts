import { EVENT_STATUSES, UNDELIVERED } from '@mlnd/domain';
import { findEvents } from '@mlnd/read-model';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { type Page, pageOf } from '../lists/paging.js';
import { Webhooks } from '../webhooks/webhooks.js';
import {
  viewOfWebhookEvent,
  type WebhookEventQuery,
  type WebhookEventView,
} from './webhook-event.schemas.js';

/** What became of the events that match a webhook. */
@Injectable()
export class WebhookEvents {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly database: DataSource,
  ) {}

  async list(tenantId: string, id: string, query: WebhookEventQuery): Promise<Page<WebhookEventView>> {
    const { status, cursor, limit, ...filters } = query;
    const events = await findEvents(this.database, {
      ...filters,
      webhook: await this.webhooks.get(tenantId, id),
      statuses: status === 'undelivered' ? UNDELIVERED : status ? [status] : EVENT_STATUSES,
      order: 'DESC',
      after: cursor && { at: cursor[0], key: cursor[1] },
      limit: limit + 1,
    });
    return pageOf(
      events,
      limit,
      ({ at, key }) => [at, key],
      (event) => viewOfWebhookEvent(id, event),
    );
  }
}
