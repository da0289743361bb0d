import { digest, timeOfPublicId } from '@mlnd/domain';
import {
  type AttemptRow,
  AttemptTallyRow,
  checksumOf,
  type EventRow,
  EventTallyRow,
  isUsual,
  minuteOf,
} from '@mlnd/read-model';
import type { EntityManager } from 'typeorm';
import { mergeRows } from '../rows/insert-rows.js';

const added = (column: string) => `${column} = stored.${column} + excluded.${column}`;

/** What one batch adds to `event_tallies`. A `sign` of -1 takes a replaced copy out. */
export class EventTallies {
  readonly #rows = new Map<string, EventTallyRow>();

  add({ tenantId, at, key, type, product, domainKey, recipientKeys }: EventRow, sign = 1): void {
    const minute = minuteOf(at);
    const kind = `${type} ${product} ${domainKey} ${recipientKeys && digest(32, recipientKeys.join('\0'))}`;
    const id = `${minute} ${kind} ${tenantId}`;
    let row = this.#rows.get(id);
    if (!row) {
      row = { tenantId, minute, kind, type, product, domainKey, recipientKeys, checksum: 0 };
      this.#rows.set(id, row);
    }
    row.checksum += sign * checksumOf(key, at);
  }

  async write(manager: EntityManager): Promise<void> {
    const rows = [...this.#rows.values()];
    await mergeRows(manager, EventTallyRow, rows, [added('checksum')]);
    // Whether a replaced copy was ever stored depends on the order of reading, so it must leave no trace.
    for (const { tenantId, minute, kind } of rows.filter(({ checksum }) => checksum <= 0)) {
      await manager.delete(EventTallyRow, { tenantId, minute, kind, checksum: 0 });
    }
  }
}

/** What one batch adds to `attempt_tallies`. It must be given each row only once. */
export class AttemptTallies {
  readonly #rows = new Map<string, AttemptTallyRow>();

  add(attempt: AttemptRow): void {
    const { webhookId, publicId, outcome, eventAt, eventKey } = attempt;
    const at = timeOfPublicId(publicId);
    const row = this.#rowAt(webhookId, at);
    row[outcome === 'not_sent' ? 'notSent' : outcome]++;
    if (outcome === 'delivered') {
      row.lastSuccessAt = Math.max(row.lastSuccessAt ?? 0, at);
      if (!isUsual(attempt)) row.unusualSuccesses++;
    }
    if (outcome !== 'retrying' && eventAt !== null) {
      this.#rowAt(webhookId, eventAt).checksum += checksumOf(eventKey, eventAt);
    }
  }

  write(manager: EntityManager): Promise<void> {
    return mergeRows(
      manager,
      AttemptTallyRow,
      [...this.#rows.values()],
      [
        ...['delivered', 'unusual_successes', 'retrying', 'failed', 'not_sent', 'checksum'].map(added),
        'last_success_at = greatest(stored.last_success_at, excluded.last_success_at)',
      ],
    );
  }

  #rowAt(webhookId: string, time: number): AttemptTallyRow {
    const minute = minuteOf(time);
    let row = this.#rows.get(webhookId + minute);
    if (!row) {
      row = {
        webhookId,
        minute,
        delivered: 0,
        unusualSuccesses: 0,
        retrying: 0,
        failed: 0,
        notSent: 0,
        lastSuccessAt: null,
        checksum: 0,
      };
      this.#rows.set(webhookId + minute, row);
    }
    return row;
  }
}
