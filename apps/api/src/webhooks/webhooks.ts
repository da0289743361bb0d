import { exists, type Webhook, WEBHOOK_ID } from '@mlnd/domain';
import { WebhookRow } from '@mlnd/read-model';
import { Injectable, Param } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import { z } from 'zod';
import { notFound } from '../http/problem.js';
import { newestFirst, type TimedPaging } from '../lists/newest-first.js';
import type { Page } from '../lists/paging.js';
import { viewOfWebhook, type WebhookView } from './webhook.view.js';

export const WebhookId = () => Param('id', { schema: z.string().regex(WEBHOOK_ID) });

/** A tenant's webhooks, as the read model has them. */
@Injectable()
export class Webhooks {
  constructor(@InjectRepository(WebhookRow) private readonly rows: Repository<WebhookRow>) {}

  /** Also one that was deleted. */
  async find(tenantId: string, id: string): Promise<Webhook | undefined> {
    return (await this.rows.findOneBy({ id, tenantId }))?.state;
  }

  /** Where every route under `/v1/webhooks/{id}` starts: another tenant's is a 404. */
  async get(tenantId: string, id: string): Promise<Webhook> {
    const webhook = await this.find(tenantId, id);
    if (!exists(webhook)) throw notFound(`webhook ${id}`);
    return webhook;
  }

  async read(tenantId: string, id: string): Promise<WebhookView> {
    return viewOfWebhook(await this.get(tenantId, id));
  }

  count(tenantId: string): Promise<number> {
    return this.rows.countBy({ tenantId, deleted: false });
  }

  list(tenantId: string, paging: TimedPaging): Promise<Page<WebhookView>> {
    const query = this.rows.createQueryBuilder('webhook').where({ tenantId, deleted: false });
    return newestFirst(query, ['createdAt', 'id'], paging, ({ state }) => viewOfWebhook(state));
  }
}
