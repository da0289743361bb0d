import type { Delivery } from '../deliveries/delivery.js';
import type { RecoveryOrder } from '../recovery/recovery.js';
import { commandIdFor } from './command-id.js';
import type { Sealed, SettingsChanges, WebhookSettings } from './settings.js';
import type { Webhook } from './webhook.js';

export type Intent =
  | { type: 'create'; settings: WebhookSettings; secret: Sealed; fingerprint: string }
  | { type: 'update'; changes: SettingsChanges; isActive?: boolean | undefined }
  | { type: 'rotateSecret'; secret: Sealed }
  /** An operator's. `keyId` is the master key that the owner must have first. */
  | { type: 'reseal'; keyId: string }
  /**
   * `afterProbe` is the ladder of a probe that got through, and `afterPause` the activation that an operator saw
   * paused. With either, it ends only that very pause.
   */
  | { type: 'resume'; recovery?: RecoveryOrder | undefined; afterProbe?: string; afterPause?: number }
  | { type: 'recover'; recovery: RecoveryOrder }
  | { type: 'cancelRecovery'; recoveryId: string }
  | { type: 'delete' }
  | { type: 'readNotification'; activation: number }
  /** A test, a manual retry or a replay. The request body travels beside the command. */
  | { type: 'send'; delivery: Delivery };

/** What a tenant asks of one webhook. */
export type Command = Intent & { id: string; webhookId: string; tenantId: string };

export const commandOn = (
  { id: webhookId, tenantId }: Pick<Webhook, 'id' | 'tenantId'>,
  intent: Intent,
  id = commandIdFor(tenantId),
): Command => ({ ...intent, id, webhookId, tenantId });

export interface Rejection {
  code: 'not_found' | 'invalid' | 'conflict';
  message: string;
  field?: string;
}

export interface TestOutcome {
  success: boolean;
  statusCode: number | null;
  responseTimeMs: number;
  errorMessage: string | null;
}

/** The answer to a `send`, or to a command that was refused. Any other is answered by its `Change`. */
export interface CommandResult {
  kind: 'commandResult';
  commandId: string;
  webhookId: string;
  tenantId: string;
  at: number;
  rejection?: Rejection;
  test?: TestOutcome;
}
