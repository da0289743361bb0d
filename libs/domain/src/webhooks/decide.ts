import { awaitsProbe } from '../recovery/probes.js';
import { isRunning, type RecoveryOrder } from '../recovery/recovery.js';
import type { Command, Rejection } from './commands.js';
import { MAX_HEADERS, MAX_WEBHOOKS_PER_TENANT, type WebhookSettings, withChanges } from './settings.js';
import { contradictionIn } from './subscription.js';
import { exists, type Fact, isActive, type Webhook } from './webhook.js';

export type Decision = { facts: Fact[]; rejection?: never } | { rejection: Rejection };

const accept = (...facts: Fact[]): Decision => ({ facts });
const reject = (code: Rejection['code'], message: string): Decision => ({ rejection: { code, message } });
const inactive = ({ status }: Webhook) =>
  reject('conflict', `The webhook is ${status.kind}: resume it first`);

/** `siblings` is how many webhooks the command's tenant has now. */
export function decide(command: Command, webhook: Webhook | undefined, siblings: number): Decision {
  if (command.type === 'create') return create(command, webhook, siblings);
  if (!exists(webhook) || webhook.tenantId !== command.tenantId) {
    return reject('not_found', `There is no webhook ${command.webhookId}`);
  }

  switch (command.type) {
    case 'update':
      return update(command, webhook);
    case 'rotateSecret':
      return accept({ type: 'secretRotated', secret: command.secret });
    case 'reseal':
      // Its fact takes the keys, so the owner makes it.
      return accept();
    case 'resume':
      return resume(command, webhook);
    case 'recover':
      return isActive(webhook) ? recover(command.recovery, webhook) : inactive(webhook);
    case 'cancelRecovery':
      if (!isRunning(webhook.recovery) || webhook.recovery.id !== command.recoveryId) return accept();
      return accept({ type: 'recoveryCancelled', recoveryId: command.recoveryId });
    case 'delete':
      return accept({ type: 'deleted' });
    case 'readNotification':
      return accept({ type: 'notificationRead', activation: command.activation });
    case 'send':
      if (isActive(webhook) || command.delivery.trigger === 'test') return accept();
      return inactive(webhook);
  }
}

function create(
  command: Command & { type: 'create' },
  existing: Webhook | undefined,
  siblings: number,
): Decision {
  const { settings, secret, fingerprint } = command;
  if (existing) {
    if (!exists(existing))
      return reject('conflict', 'The webhook made with this Idempotency-Key was deleted');
    if (existing.fingerprint === fingerprint) return accept();
    return reject('conflict', 'This Idempotency-Key was already used for a different request');
  }
  if (siblings >= MAX_WEBHOOKS_PER_TENANT) {
    return reject(
      'conflict',
      `A tenant may have at most ${MAX_WEBHOOKS_PER_TENANT} webhooks: delete one first`,
    );
  }
  return refusalOf(settings) ?? accept({ type: 'created', settings, secret, fingerprint });
}

function update({ changes, isActive: activate }: Command & { type: 'update' }, webhook: Webhook): Decision {
  const settings = withChanges(webhook.settings, changes);
  const facts: Fact[] = [{ type: 'updated', settings }];
  if (activate !== undefined) facts.push({ type: activate ? 'resumed' : 'disabled' });
  return refusalOf(settings) ?? accept(...facts);
}

function resume(command: Command & { type: 'resume' }, webhook: Webhook): Decision {
  const { recovery, afterProbe, afterPause } = command;
  if (afterPause !== undefined && (webhook.status.kind !== 'paused' || webhook.activation !== afterPause)) {
    return reject('conflict', `That pause is over, and the webhook is now ${webhook.status.kind}`);
  }
  if (afterProbe !== undefined && !awaitsProbe(webhook, afterProbe)) {
    return reject('conflict', 'The webhook is no longer waiting for this probe');
  }
  return recovery ? recover(recovery, webhook, { type: 'resumed' }) : accept({ type: 'resumed' });
}

function recover(recovery: RecoveryOrder, { recovery: latest }: Webhook, ...before: Fact[]): Decision {
  if (isRunning(latest))
    return reject('conflict', `Recovery ${latest.id} is running: wait for it, or cancel it`);
  return accept(...before, { type: 'recoveryStarted', recovery });
}

function refusalOf(settings: WebhookSettings): Decision | undefined {
  const fault =
    settings.headers.length > MAX_HEADERS
      ? { field: 'headers', message: `headers may have at most ${MAX_HEADERS} entries` }
      : contradictionIn(settings);
  return fault && { rejection: { code: 'invalid', ...fault } };
}
