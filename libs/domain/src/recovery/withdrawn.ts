import type { Delivery } from '../deliveries/delivery.js';
import type { Webhook } from '../webhooks/webhook.js';
import { awaitsProbe, isProbe } from './probes.js';

/** Whether what asked for a delivery has ended before its first attempt: a recovery, or the pause of a probe. */
export function isWithdrawn(delivery: Delivery, webhook: Webhook): boolean {
  if (isProbe(delivery)) return !awaitsProbe(webhook, delivery.ladder);
  if (delivery.trigger !== 'recovery' || delivery.attemptNumber > 1) return false;
  return webhook.recovery?.id !== delivery.ladder || webhook.recovery.status === 'stopped';
}
