import { dataBytesOf, domainKey, INBOUND, keyOfEvent, occurredAtOf, withDownloadUrls } from '@mlnd/domain';
import { EventRow } from '@mlnd/read-model';
import { DownloadLinks } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LessThan, MoreThanOrEqual, type Repository } from 'typeorm';
import { StoredEvents } from '../events/stored-events.js';
import { notFound } from '../http/problem.js';
import { newestFirst } from '../lists/newest-first.js';
import type { Page } from '../lists/paging.js';
import { LatestAttempts } from '../messages/latest-attempts.js';
import { MAIL_COLUMNS, type MailQuery, type MailView, viewOfMail } from './mail.view.js';

/** A tenant's inbound mail, as the read model has it. */
@Injectable()
export class StoredMail {
  constructor(
    private readonly events: StoredEvents,
    private readonly attempts: LatestAttempts,
    private readonly links: DownloadLinks,
    @InjectRepository(EventRow) private readonly rows: Repository<EventRow>,
  ) {}

  list(tenantId: string, { domain, since, until, ...paging }: MailQuery): Promise<Page<MailView>> {
    // Only mail has a `mailDomain`. Naming the type as well would offer the planner an index that skips no domain.
    const kind = domain === undefined ? ({ type: INBOUND } as const) : { mailDomain: domainKey(domain) };
    const query = this.rows
      .createQueryBuilder('event')
      .setFindOptions({ select: MAIL_COLUMNS, where: { tenantId, ...kind } });
    if (since !== undefined) query.andWhere({ at: MoreThanOrEqual(since) });
    if (until !== undefined) query.andWhere({ at: LessThan(until) });
    return newestFirst(query, ['at', 'key'], paging, viewOfMail);
  }

  /** A receiver may ask for a mail the moment that it hears of it, so this waits for the history to catch up. */
  async get(tenantId: string, messageId: string): Promise<EventRow> {
    const key = keyOfEvent({ tenantId, type: INBOUND, id: '', messageId });
    const mail = await this.events.behindAttempt(tenantId, key);
    if (!mail) throw notFound(`inbound mail ${messageId}`);
    return mail;
  }

  async read(tenantId: string, messageId: string) {
    const mail = await this.get(tenantId, messageId);
    const deliveriesOf = await this.attempts.of(tenantId, [mail.key]);
    const now = Date.now();
    return {
      ...viewOfMail(mail),
      occurredAt: occurredAtOf(mail.payload),
      data: dataBytesOf(withDownloadUrls(mail.payload, (file) => this.links.urlOf(file, now))),
      deliveries: deliveriesOf(mail.key),
    };
  }
}
