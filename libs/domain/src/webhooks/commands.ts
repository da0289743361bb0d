import type { Delivery } from '../deliveries/delivery.js';
import type { RecoveryOrder } from '../recovery/recovery.js';
import type { Sealed, SettingsChanges, WebhookSettings } from './settings.js';

export type Intent =
  | { type: 'create'; settings: WebhookSettings; secret: Sealed; fingerprint: string }
  | { type: 'update'; changes: SettingsChanges; isActive?: boolean | undefined }
  | { type: 'rotateSecret'; secret: Sealed }
  /** `afterProbe` is the ladder of a probe that got through, which ends only the pause that it was sent in. */
  | { type: 'resume'; recovery?: RecoveryOrder | undefined; afterProbe?: string }
  | { type: 'recover'; recovery: RecoveryOrder }
  | { type: 'cancelRecovery'; recoveryId: string }
  | { type: 'delete' }
  | { type: 'readNotification'; activation: number }
  /** A test, a manual retry or a replay. The request body travels beside the command. */
  | { type: 'send'; delivery: Delivery };

/** What a tenant asks of one webhook. */
export type Command = Intent & { id: string; webhookId: string; tenantId: string };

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

/** The answer to a command that gave no fact. One that did is answered by its `Change`. */
export interface CommandResult {
  kind: 'commandResult';
  commandId: string;
  webhookId: string;
  tenantId: string;
  at: number;
  rejection?: Rejection;
  test?: TestOutcome;
}
