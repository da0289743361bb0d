import { type AvailableTypes, keyOfEvent, payloadOf, readEvent } from '@mlnd/domain';
import type { LogRecord } from '@mlnd/kafka';
import { EventRow, filterKeysOf } from '@mlnd/read-model';
import type { EntityManager } from 'typeorm';
import { insertRows } from '../rows/insert-rows.js';
import type { EventTallies } from './tallies.js';

const isLower = (one: EventRow, other: EventRow) =>
  (one.at - other.at || one.partition - other.partition || one.offset - other.offset) < 0;
const IS_LOWER = `(excluded.at, excluded.log_partition, excluded.log_offset)
                < (stored.at, stored.log_partition, stored.log_offset)`;

/** A row for each event among the records. What is invalid is left to the router, which dead-letters it. */
export function eventRowsOf(
  records: LogRecord[],
  available: AvailableTypes,
  keptSince: number,
  tallies: EventTallies,
): EventRow[] {
  const lowest = new Map<string, EventRow>();
  for (const { value, timestamp, partition, offset } of records) {
    if (timestamp < keptSince) continue;
    const reading = readEvent(value, timestamp, available);
    if (reading.kind !== 'event') continue;

    const { event } = reading;
    const { domainKey, recipientKeys } = filterKeysOf(event);
    const row: EventRow = {
      key: keyOfEvent(event),
      at: timestamp,
      partition,
      offset,
      tenantId: event.tenantId,
      sourceId: event.id,
      type: event.type,
      product: event.product,
      domain: event.domain,
      domainKey,
      recipientKeys,
      messageId: event.messageId,
      stateVersion: event.stateVersion,
      recipients: event.recipients,
      mail: event.mail,
      mailDomain: event.mail && domainKey,
      payload: payloadOf(event),
    };
    tallies.add(row);
    const copy = lowest.get(row.key);
    if (!copy || isLower(row, copy)) lowest.set(row.key, row);
  }
  return [...lowest.values()];
}

export const writeEvents = (manager: EntityManager, rows: EventRow[]) =>
  insertRows(manager, EventRow, rows, IS_LOWER);
