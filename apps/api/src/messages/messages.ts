import { dataBytesOf, isoTime, occurredAtOf } from '@mlnd/domain';
import { EventRow } from '@mlnd/read-model';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import { notFound } from '../http/problem.js';
import { LatestAttempts } from './latest-attempts.js';
import { MAX_MESSAGE_EVENTS, MAX_SHOWN_BYTES } from './message.view.js';

type Found = Pick<
  EventRow,
  'key' | 'at' | 'sourceId' | 'type' | 'stateVersion' | 'product' | 'domain' | 'payload'
>;

// One more event than is shown, each with one more byte of its payload: the extra tells that there is more.
const EVENTS_OF_MESSAGE = `
  SELECT replace(key::text, '-', '') AS key, at, source_id AS "sourceId", type, state_version AS "stateVersion",
         product, domain, substring(payload FOR ${MAX_SHOWN_BYTES + 1}) AS payload
  FROM events
  WHERE message_id = $1 AND tenant_id = $2 AND state_version IS NOT NULL
  ORDER BY state_version DESC, source_id DESC
  LIMIT ${MAX_MESSAGE_EVENTS + 1}`;

/** The state of sent mail. It is a query over events, so their order of arrival cannot matter. */
@Injectable()
export class Messages {
  constructor(
    private readonly attempts: LatestAttempts,
    @InjectRepository(EventRow) private readonly rows: Repository<EventRow>,
  ) {}

  async read(tenantId: string, messageId: string) {
    const found = await this.rows.query<Found[]>(EVENTS_OF_MESSAGE, [messageId, tenantId]);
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
}
