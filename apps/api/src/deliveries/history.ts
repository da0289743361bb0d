import { mayHaveAttachments, storedBodyOf, type Webhook, withDownloadUrls } from '@mlnd/domain';
import { AttemptRow, findAttempts } from '@mlnd/read-model';
import { DownloadLinks } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, Not, type Repository } from 'typeorm';
import { StoredEvents } from '../events/stored-events.js';
import { notFound } from '../http/problem.js';
import { type Page, pageOf } from '../lists/paging.js';
import { Webhooks } from '../webhooks/webhooks.js';
import { type AttemptDetail, type AttemptView, LISTED_COLUMNS, viewOfAttempt } from './attempt.view.js';
import { asksOnlyForKind, conditionsOf, type HistoryQuery, ofDelivery, searchOf } from './history-filters.js';

const MAX_OTHER_ATTEMPTS = 100;

const NEWEST_FIRST = { select: LISTED_COLUMNS, order: { publicId: 'DESC' } } as const;

/** A webhook's attempts, as the read model has them. */
@Injectable()
export class History {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly events: StoredEvents,
    private readonly links: DownloadLinks,
    @InjectRepository(AttemptRow) private readonly rows: Repository<AttemptRow>,
  ) {}

  async list(tenantId: string, webhookId: string, query: HistoryQuery): Promise<Page<AttemptView>> {
    const webhook = await this.webhooks.get(tenantId, webhookId);
    const select = this.rows.createQueryBuilder('attempt').setFindOptions(NEWEST_FIRST);
    if (asksOnlyForKind(query)) {
      const ids = await findAttempts(this.rows.manager, searchOf(webhookId, query));
      select.where({ webhookId, publicId: Any(ids) });
    } else for (const condition of conditionsOf(webhook, query)) select.andWhere(condition);
    const rows = await select.limit(query.limit + 1).getMany();
    return pageOf(rows, query.limit, ({ publicId }) => publicId, viewOfAttempt);
  }

  async detail(tenantId: string, webhookId: string, publicId: string): Promise<AttemptDetail> {
    const webhook = await this.webhooks.get(tenantId, webhookId);
    const attempt = await this.get(webhook, publicId);
    const others = await this.rows.find({
      ...NEWEST_FIRST,
      where: { ...ofDelivery(webhookId, attempt.eventId), publicId: Not(publicId) },
      take: MAX_OTHER_ATTEMPTS,
    });
    let body = await this.bodyOf(webhook, attempt);
    if (body && mayHaveAttachments(attempt.eventType)) {
      body = withDownloadUrls(body, (file) => this.links.urlOf(file, Date.now()));
    }
    return {
      ...viewOfAttempt(attempt),
      payload: body?.toString() ?? null,
      responseExcerpt: attempt.excerpt.toString(),
      hops: attempt.hops ?? [],
      otherAttempts: others.map(viewOfAttempt),
    };
  }

  async get(webhook: Webhook, publicId: string): Promise<AttemptRow> {
    const attempt = await this.rows.findOneBy({ webhookId: webhook.id, publicId });
    if (!attempt) throw notFound(`attempt ${publicId}`);
    return attempt;
  }

  /** An attempt's request body with its storage keys still in it, or null once the event has expired. */
  async bodyOf(webhook: Webhook, attempt: AttemptRow): Promise<Buffer | null> {
    if (attempt.testBody !== null) return Buffer.from(attempt.testBody);
    const event = await this.events.behindAttempt(webhook.tenantId, attempt.eventKey);
    return event && storedBodyOf(webhook.id, attempt.eventId, event.payload);
  }

  async highestNumberOf({ webhookId, eventId, attemptNumber }: AttemptRow): Promise<number> {
    return (await this.rows.maximum('attemptNumber', ofDelivery(webhookId, eventId))) ?? attemptNumber;
  }
}
