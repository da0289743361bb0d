import type { Recovery, RecoveryOrder, RecoveryProgress } from '../recovery/recovery.js';
import type { Sealed, SealedHeader, WebhookSettings } from './settings.js';

export type Status =
  | { kind: 'active' }
  | { kind: 'paused'; at: number; reason: string }
  | { kind: 'disabled' }
  | { kind: 'deleted'; at: number };

export interface Webhook {
  id: string;
  tenantId: string;
  settings: WebhookSettings;
  secret: Sealed;
  /** Tells a repeat of the creating request from another request with the same `Idempotency-Key`. */
  fingerprint: string;
  status: Status;
  /** Rises with each resume. An attempt counts only toward the activation that it started in. */
  activation: number;
  consecutiveFailures: number;
  /** Rises with each change of the count, so that an echo or a late write of an older count is known. */
  countRevision: number;
  /** While it is active, every event from this time on that matches its filters is routed to it. */
  liveSince: number;
  /** The latest one. */
  recovery?: Recovery;
  createdAt: number;
  updatedAt: number;
  lastCommandOffset: number;
  lastCommandAt?: number | undefined;
  recentCommandIds: string[];
}

export type Fact =
  | { type: 'created'; settings: WebhookSettings; secret: Sealed; fingerprint: string }
  | { type: 'updated'; settings: WebhookSettings }
  | { type: 'secretRotated'; secret: Sealed }
  | { type: 'resealed'; secret: Sealed; headers: SealedHeader[] }
  | { type: 'failuresCounted'; activation: number; count: number; revision: number }
  | { type: 'paused'; activation: number; count: number; reason: string }
  | { type: 'resumed' }
  | { type: 'disabled' }
  | { type: 'deleted' }
  | { type: 'recoveryStarted'; recovery: RecoveryOrder }
  | { type: 'recoveryAdvanced'; recoveryId: string; progress: RecoveryProgress }
  | { type: 'recoveryCompleted' | 'recoveryCancelled'; recoveryId: string }
  | { type: 'notificationRead'; activation: number };

/** A command's id, and the offset and timestamp of its record in the `commands` topic. */
export interface LoggedCommand {
  id: string;
  offset: number;
  at?: number;
}

/** The facts of one decision, which are one record of the `webhooks` topic and take effect together. */
export interface Change {
  webhookId: string;
  tenantId: string;
  at: number;
  /** Absent when an attempt or a recovery caused it. */
  command?: LoggedCommand;
  facts: Fact[];
  /** When Kafka took the record, by the clock that also stamps events. Added by whoever reads it. */
  loggedAt?: number;
}

export const isActive = (webhook: Pick<Webhook, 'status'>) => webhook.status.kind === 'active';

export const exists = <Known extends Pick<Webhook, 'status'>>(webhook: Known | undefined): webhook is Known =>
  webhook !== undefined && webhook.status.kind !== 'deleted';

/** Sealed text starts with its key's id. */
export const isSealedOnlyBy = (keyId: string, { secret, settings }: Webhook) =>
  [secret, ...settings.headers.map(({ value }) => value)].every((sealed) => sealed.startsWith(`${keyId}.`));
