import { applyChange, type Change, exists, noticeOf, notificationIdOf, type Webhook } from '@mlnd/domain';
import type { CommandRow, NotificationRow, RecoveryRow } from '@mlnd/read-model';

/** A record of the `webhooks` topic. One without a change is a tombstone. */
export interface Entry {
  webhookId: string;
  change?: Change;
}

/** What a run of entries does to the tables. */
export interface Folded {
  /** The webhooks that changed, as they now are. Undefined for one that is forgotten. */
  webhooks: Map<string, Webhook | undefined>;
  /** The webhooks whose earlier notifications go. */
  removed: Set<string>;
  notifications: Map<string, NotificationRow>;
  /** When notifications from before this run were first read. */
  reads: Map<string, number>;
  /** Those that have ended. */
  recoveries: Map<string, RecoveryRow>;
  commands: CommandRow[];
}

export function fold(stored: ReadonlyMap<string, Webhook>, entries: Entry[]): Folded {
  const folded: Folded = {
    webhooks: new Map(),
    removed: new Set(),
    notifications: new Map(),
    reads: new Map(),
    recoveries: new Map(),
    commands: [],
  };
  for (const { webhookId, change } of entries) {
    const before = (folded.webhooks.has(webhookId) ? folded.webhooks : stored).get(webhookId);
    const after = change && applyChange(before, change);
    if (after === before) continue;

    folded.webhooks.set(webhookId, after);
    if (change && after) {
      notePause(folded, before, after);
      noteRecovery(folded, before, after);
      noteCommand(folded, change);
    }
    if (!exists(after)) folded.removed.add(webhookId);
    if (exists(before) && !exists(after)) dropNotifications(folded, before);
  }
  return folded;
}

function notePause({ notifications }: Folded, before: Webhook | undefined, after: Webhook): void {
  const notice = noticeOf(before, after);
  if (!notice || after.status.kind !== 'paused') return;
  const { id, tenantId, webhookId, url } = notice;
  const { reason, at: createdAt } = after.status;
  const { activation } = after;
  notifications.set(id, { id, tenantId, webhookId, activation, url, reason, createdAt, readAt: null });
}

function noteRecovery({ recoveries }: Folded, before: Webhook | undefined, after: Webhook): void {
  const { id: webhookId, recovery: state } = after;
  if (!state || state === before?.recovery || state.endedAt === null) return;
  recoveries.set(state.id, { id: state.id, webhookId, endedAt: state.endedAt, state });
}

function noteCommand(folded: Folded, { command, facts, tenantId, webhookId, at }: Change): void {
  if (!command) return;
  folded.commands.push({
    id: command.id,
    tenantId,
    webhookId,
    at,
    changed: facts.length > 0,
    rejection: null,
    test: null,
  });

  for (const fact of facts) {
    if (fact.type !== 'notificationRead') continue;
    const id = notificationIdOf(webhookId, fact.activation);
    const fresh = folded.notifications.get(id);
    if (fresh) fresh.readAt ??= at;
    else if (!folded.reads.has(id)) folded.reads.set(id, at);
  }
}

function dropNotifications({ notifications }: Folded, { id, activation }: Webhook): void {
  for (let each = 1; each <= activation; each++) notifications.delete(notificationIdOf(id, each));
}
