import { commandOn } from '@mlnd/domain';
import { NotificationRow } from '@mlnd/read-model';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsNull, Not, type Repository } from 'typeorm';
import type { Receipt } from '../commands/command.schemas.js';
import { Commands } from '../commands/commands.js';
import { notFound } from '../http/problem.js';
import { newestFirst } from '../lists/newest-first.js';
import type { Page } from '../lists/paging.js';
import { Webhooks } from '../webhooks/webhooks.js';
import { type NotificationQuery, type NotificationView, viewOfNotification } from './notification.schemas.js';

@Injectable()
export class Notifications {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly commands: Commands,
    @InjectRepository(NotificationRow) private readonly rows: Repository<NotificationRow>,
  ) {}

  list(tenantId: string, { unread, ...paging }: NotificationQuery): Promise<Page<NotificationView>> {
    const query = this.rows.createQueryBuilder('notification').where({ tenantId });
    if (unread !== undefined) query.andWhere({ readAt: unread ? IsNull() : Not(IsNull()) });
    return newestFirst(query, ['createdAt', 'id'], paging, viewOfNotification);
  }

  async markRead(tenantId: string, id: string): Promise<NotificationView | Receipt> {
    const row = await this.#get(tenantId, id);
    if (row.readAt !== null) return viewOfNotification(row);

    const webhook = await this.webhooks.get(tenantId, row.webhookId);
    return this.commands.send({
      command: commandOn(webhook, { type: 'readNotification', activation: row.activation }),
      webhook,
      answer: async () => viewOfNotification(await this.#get(tenantId, id)),
    });
  }

  async #get(tenantId: string, id: string): Promise<NotificationRow> {
    const row = await this.rows.findOneBy({ id, tenantId });
    if (!row) throw notFound(`notification ${id}`);
    return row;
  }
}
