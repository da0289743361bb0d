import { dataBytesOf, isoTime, occurredAtOf } from '@mlnd/domain';
import { EventRow } from '@mlnd/read-model';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsNull, Not, type Repository } from 'typeorm';
import { notFound } from '../http/problem.js';
import { LatestAttempts } from './latest-attempts.js';
import { MAX_MESSAGE_EVENTS, MAX_SHOWN_BYTES } from './message.view.js';

const COLUMNS = ['key', 'at', 'sourceId', 'type', 'stateVersion', 'product', 'domain'];

/** The state of sent mail. It is a query over events, so their order of arrival cannot matter. */
@Injectable()
export class Messages {
  constructor(
    private readonly attempts: LatestAttempts,
    @InjectRepository(EventRow) private readonly rows: Repository<EventRow>,
  ) {}

  async read(tenantId: string, messageId: string) {
    const found = await this.#eventsOf(tenantId, messageId);
    const [current] = found;
    if (!current) throw notFound(`message ${messageId}`);

    const shown = found.slice(0, MAX_MESSAGE_EVENTS);
    const deliveriesOf = await this.attempts.of(
      tenantId,
      shown.map(({ key }) => key),
    );
    return {
      messageId,
      status: current.type.replace(/.*\./, ''),
      stateVersion: current.stateVersion,
      events: shown.map(({ key, sourceId, type, stateVersion, product, domain, at, payload }) => ({
        id: sourceId,
        type,
        stateVersion,
        product,
        domain,
        occurredAt: occurredAtOf(payload),
        publishedAt: isoTime(at),
        data: payload.length > MAX_SHOWN_BYTES ? null : dataBytesOf(payload),
        deliveries: deliveriesOf(key),
      })),
      hasMoreEvents: found.length > shown.length,
    };
  }

  /** One more event than is shown, each with one more byte of its payload. */
  #eventsOf(tenantId: string, messageId: string): Promise<EventRow[]> {
    return this.rows
      .createQueryBuilder('event')
      .select(COLUMNS.map((column) => `event.${column}`))
      .addSelect(`substring(event.payload FOR ${MAX_SHOWN_BYTES + 1})`, 'event_payload')
      .where({ messageId, tenantId, stateVersion: Not(IsNull()) })
      .orderBy({ 'event.stateVersion': 'DESC', 'event.sourceId': 'DESC' })
      .limit(MAX_MESSAGE_EVENTS + 1)
      .getMany();
  }
}
