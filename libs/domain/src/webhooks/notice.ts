import { notificationIdOf } from '../ids.js';
import { isoTime } from '../time.js';
import { isActive, type Webhook } from './webhook.js';

/** A pause or a resume, as the `notifications` topic tells the rest of the platform. */
export interface Notice {
  /** The same if it is ever published twice. A pause's is also the id of its in-app notification. */
  id: string;
  type: 'webhook.paused' | 'webhook.resumed';
  tenantId: string;
  webhookId: string;
  url: string;
  reason: string | null;
  occurredAt: string;
}

export function noticeOf(before: Webhook | undefined, after: Webhook | undefined): Notice | undefined {
  if (!before || !after || before.status.kind === after.status.kind) return undefined;
  const { status, id: webhookId, tenantId } = after;
  const id = notificationIdOf(webhookId, before.activation);
  const about = { tenantId, webhookId, url: after.settings.url, occurredAt: isoTime(after.updatedAt) };

  if (status.kind === 'paused') return { id, type: 'webhook.paused', reason: status.reason, ...about };
  if (isActive(after)) return { id: `${id}_resumed`, type: 'webhook.resumed', reason: null, ...about };
  return undefined;
}
