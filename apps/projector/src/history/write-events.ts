import { type AvailableTypes, keyOfEvent, payloadOf, readEvent } from '@mlnd/domain';
import type { LogRecord } from '@mlnd/kafka';
import { EventRow, filterKeysOf } from '@mlnd/read-model';
import { Any, type EntityManager } from 'typeorm';
import { insertNewRows, insertRows } from '../rows/insert-rows.js';
import type { EventTallies } from './tallies.js';

const isLower = (one: EventRow, other: EventRow) =>
  (one.at - other.at || one.partition - other.partition || one.offset - other.offset) < 0;

/** A row for each event among the records. What is invalid is left to the router, which dead-letters it. */
export function eventRowsOf(records: LogRecord[], available: AvailableTypes, keptSince: number): EventRow[] {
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
    const copy = lowest.get(row.key);
    if (!copy || isLower(row, copy)) lowest.set(row.key, row);
  }
  return [...lowest.values()];
}

/** Keeps the lowest copy of each event, and tallies exactly what is kept. */
export async function writeEvents(
  manager: EntityManager,
  rows: EventRow[],
  tallies: EventTallies,
): Promise<void> {
  const inserted = new Set(await insertNewRows(manager, EventRow, rows));
  for (const row of inserted) tallies.add(row);
  if (inserted.size === rows.length) return;

  const copies = new Map(rows.filter((row) => !inserted.has(row)).map((row) => [row.key, row]));
  const lower: EventRow[] = [];
  for (const stored of await manager.findBy(EventRow, { key: Any([...copies.keys()]) })) {
    const copy = copies.get(stored.key) as EventRow;
    if (!isLower(copy, stored)) continue;
    tallies.add(stored, -1);
    tallies.add(copy);
    lower.push(copy);
  }
  await insertRows(manager, EventRow, lower, 'true');
}
