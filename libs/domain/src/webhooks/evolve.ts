import { advanceRecovery, endRecovery, type Recovery, startRecovery } from '../recovery/recovery.js';
import { wantsNoMore } from './subscription.js';
import { type Change, type Fact, isActive, type LoggedCommand, type Webhook } from './webhook.js';

/** A producer's resend comes right behind its original, so a short memory catches it. */
const REMEMBERED_COMMANDS = 32;

/** For a fact to reach the other routers, and for our clock to differ from the one that stamps events. */
const ROUTING_SLACK_MS = 1000;

/** Whether a command was decided before: it is being replayed, was sent twice, or was overtaken. */
export function hasSeen(webhook: Webhook, { id, offset, at = 0 }: LoggedCommand): boolean {
  // Offsets start over in a topic that was lost and made again, and are used twice after a power cut.
  const isLater = offset > webhook.lastCommandOffset || at > (webhook.lastCommandAt ?? Infinity);
  return !isLater || webhook.recentCommandIds.includes(id);
}

/**
 * Folds one record of the `webhooks` topic. A record that was applied before, or that a deposed owner
 * wrote late, changes nothing: the very same object comes back.
 */
export function applyChange(webhook: Webhook | undefined, change: Change): Webhook | undefined {
  const { command } = change;
  if (webhook && command && hasSeen(webhook, command)) return webhook;

  const next = change.facts.reduce((state, fact) => evolve(state, fact, change), webhook);
  if (!next || !command) return next;
  return {
    ...next,
    lastCommandOffset: command.offset,
    lastCommandAt: command.at,
    recentCommandIds: [...next.recentCommandIds, command.id].slice(-REMEMBERED_COMMANDS),
  };
}

export function evolve(webhook: Webhook | undefined, fact: Fact, change: Change): Webhook | undefined {
  if (fact.type === 'created') return webhook ?? create(fact, change);
  if (!webhook || webhook.status.kind === 'deleted') return webhook;

  const { at } = change;
  switch (fact.type) {
    case 'updated':
      return {
        ...webhook,
        settings: fact.settings,
        liveSince: wantsNoMore(fact.settings, webhook.settings) ? webhook.liveSince : at + ROUTING_SLACK_MS,
        updatedAt: at,
      };
    case 'secretRotated':
      return { ...webhook, secret: fact.secret, updatedAt: at };
    case 'resealed':
      return { ...webhook, secret: fact.secret, settings: { ...webhook.settings, headers: fact.headers } };
    case 'failuresCounted':
      if (!isCounting(webhook, fact.activation) || fact.revision <= webhook.countRevision) return webhook;
      return { ...webhook, consecutiveFailures: fact.count, countRevision: fact.revision };
    case 'paused':
      if (!isCounting(webhook, fact.activation)) return webhook;
      return {
        ...stopRecovery(webhook, at, `The webhook was paused: ${fact.reason}`),
        status: { kind: 'paused', at, reason: fact.reason },
        consecutiveFailures: fact.count,
        updatedAt: at,
      };
    case 'resumed':
      return {
        ...webhook,
        ...activation(webhook.activation + 1),
        liveSince: isActive(webhook) ? webhook.liveSince : at + ROUTING_SLACK_MS,
        updatedAt: at,
      };
    case 'disabled':
      return {
        ...stopRecovery(webhook, at, 'The webhook was disabled'),
        status: { kind: 'disabled' },
        updatedAt: at,
      };
    case 'deleted':
      return {
        ...stopRecovery(webhook, at, 'The webhook was deleted'),
        status: { kind: 'deleted', at },
        updatedAt: at,
      };
    case 'recoveryStarted':
      return { ...webhook, recovery: startRecovery(fact.recovery, webhook, at) };
    case 'recoveryAdvanced':
      return withRecovery(webhook, fact.recoveryId, (recovery) => advanceRecovery(recovery, fact.progress));
    case 'recoveryCompleted':
      return withRecovery(webhook, fact.recoveryId, (recovery) => endRecovery(recovery, at, null));
    case 'recoveryCancelled':
      return withRecovery(webhook, fact.recoveryId, (recovery) =>
        endRecovery(recovery, at, 'It was cancelled'),
      );
    case 'notificationRead':
      return webhook;
  }
}

function withRecovery(
  webhook: Webhook,
  id: string | undefined,
  change: (recovery: Recovery) => Recovery,
): Webhook {
  if (!webhook.recovery || webhook.recovery.id !== id) return webhook;
  const recovery = change(webhook.recovery);
  return recovery === webhook.recovery ? webhook : { ...webhook, recovery };
}

const stopRecovery = (webhook: Webhook, at: number, reason: string) =>
  withRecovery(webhook, webhook.recovery?.id, (recovery) => endRecovery(recovery, at, reason));

/** Whether an attempt that started in an activation still bears on the counter and the pause. */
export const isCounting = (webhook: Webhook, startedIn: number) =>
  isActive(webhook) && webhook.activation === startedIn;

const activation = (number: number) =>
  ({ status: { kind: 'active' }, activation: number, consecutiveFailures: 0, countRevision: 0 }) as const;

function create({ settings, secret, fingerprint }: Fact & { type: 'created' }, change: Change): Webhook {
  return {
    id: change.webhookId,
    tenantId: change.tenantId,
    settings,
    secret,
    fingerprint,
    ...activation(1),
    liveSince: Math.max(change.at, change.loggedAt ?? 0),
    createdAt: change.at,
    updatedAt: change.at,
    lastCommandOffset: -1,
    // V8 gives each copy that gains a property a hidden class of its own, which weighs more than the webhook.
    lastCommandAt: undefined,
    recentCommandIds: [],
  };
}
