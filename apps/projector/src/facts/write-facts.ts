import { exists, isRunning, type Sealed, type Webhook } from '@mlnd/domain';
import { decodeFact, type LogRecord } from '@mlnd/kafka';
import { NotificationRow, RecoveryRow, WebhookRow } from '@mlnd/read-model';
import type { EntityManager } from 'typeorm';
import { insertRows } from '../rows/insert-rows.js';
import { writeCommands } from '../rows/write-commands.js';
import { fold, type Folded } from './fold.js';

const BLANK = '' as Sealed;

/** Folds records of `webhooks` onto the stored webhooks. What else happened before `keptSince` gets no row. */
export async function writeFacts(
  manager: EntityManager,
  records: LogRecord[],
  keptSince: number,
): Promise<void> {
  const entries = records.map(decodeFact);
  const stored = await manager.query<Pick<WebhookRow, 'state'>[]>(
    'SELECT state FROM webhooks WHERE id = ANY($1)',
    [[...new Set(entries.map(({ webhookId }) => webhookId))]],
  );
  const folded = fold(new Map(stored.map(({ state }) => [state.id, state])), entries);

  await writeWebhooks(manager, folded);
  await writeNotifications(manager, folded, keptSince);
  const recoveries = [...folded.recoveries.values()].filter(({ endedAt }) => endedAt >= keptSince);
  await insertRows(manager, RecoveryRow, recoveries, 'true');
  await writeCommands(
    manager,
    folded.commands.filter(({ at }) => at >= keptSince),
  );
}

async function writeWebhooks(manager: EntityManager, { webhooks }: Folded): Promise<void> {
  const forgotten = [...webhooks.keys()].filter((id) => !webhooks.get(id));
  if (forgotten.length > 0) await manager.query('DELETE FROM webhooks WHERE id = ANY($1)', [forgotten]);
  const known = [...webhooks.values()].filter((webhook) => webhook !== undefined);
  await insertRows(manager, WebhookRow, known.map(rowOf), 'true');
}

function rowOf(webhook: Webhook): WebhookRow {
  const { id, tenantId, createdAt, settings } = webhook;
  const headers = settings.headers.map(({ name }) => ({ name, value: BLANK }));
  const state = { ...webhook, secret: BLANK, settings: { ...settings, headers } };
  return {
    id,
    tenantId,
    createdAt,
    deleted: !exists(webhook),
    recovering: isRunning(webhook.recovery),
    state,
  };
}

async function writeNotifications(
  manager: EntityManager,
  { removed, reads, notifications }: Folded,
  keptSince: number,
): Promise<void> {
  if (removed.size > 0) {
    await manager.query('DELETE FROM notifications WHERE webhook_id = ANY($1)', [[...removed]]);
  }
  if (reads.size > 0) {
    await manager.query(
      `UPDATE notifications SET read_at = reads.at FROM unnest($1::text[], $2::bigint[]) AS reads (id, at)
       WHERE notifications.id = reads.id AND read_at IS NULL`,
      [[...reads.keys()], [...reads.values()]],
    );
  }
  const kept = [...notifications.values()].filter(({ createdAt }) => createdAt >= keptSince);
  await insertRows(manager, NotificationRow, kept);
}
