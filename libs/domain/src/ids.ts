import { hash, randomBytes, randomInt } from 'node:crypto';

/** Ids and tenants hold no NUL, so different parts never hash alike. */
export const digest = (hexDigits: number, ...parts: string[]) =>
  hash('sha256', parts.join('\0')).slice(0, hexDigits);

/** A random id or, for a request with an `Idempotency-Key`, the same one on each repeat. */
const newId = (prefix: string, derivedFrom?: string[]) =>
  `${prefix}_${derivedFrom ? digest(24, prefix, ...derivedFrom) : randomBytes(12).toString('hex')}`;

export const newWebhookId = (derivedFrom?: string[]) => newId('wh', derivedFrom);
export const newCommandId = (derivedFrom?: string[]) => newId('cmd', derivedFrom);
export const newRecoveryId = () => newId('rec');
export const newSecret = () => `whsec_${randomBytes(32).toString('base64url')}`;

export const WEBHOOK_ID = /^wh_[0-9a-f]{24}$/;
export const COMMAND_ID = /^cmd_[0-9a-f]{24}$/;
export const RECOVERY_ID = /^rec_[0-9a-f]{24}$/;

/**
 * An `event_id` is the event's key (32 hex digits) and a mark (12) for whom it is addressed to.
 * So an event is hashed once however many webhooks get it, and the id leads back to the stored event.
 */
export const EVENT_ID = /^evt_[0-9a-f]{44}$/;
export const EVENT_KEY = /^[0-9a-f]{32}$/;

/** `addressee` is the webhook's id or, for a replay, the id of the command that asked for it. */
export const eventIdOf = (eventKey: string, addressee: string) => `evt_${eventKey}${addressee.slice(-12)}`;
export const eventKeyOf = (eventId: string) => eventId.slice(4, 36);

/** A webhook has one notification for each activation that ended in a pause. */
export const notificationIdOf = (webhookId: string, activation: number) =>
  `ntf_${webhookId.slice(3)}_${activation}`;

export const PUBLIC_ID = /^[0-9a-z]{15}$/;

const TIME_DIGITS = 9;
const SERIALS = 36 ** 6;
let serial = randomInt(SERIALS / 2);

/** The lowest `publicId` prefix at a time: an id is at or after that time exactly if it sorts after this. */
export const publicIdFloor = (epochMs: number) =>
  Math.min(Math.max(0, epochMs), 36 ** TIME_DIGITS - 1)
    .toString(36)
    .padStart(TIME_DIGITS, '0');

/** An attempt's id: its end time, then a serial that keeps one millisecond's attempts distinct and in order. */
export function newPublicId(endedAt: number): string {
  serial = (serial + 1) % SERIALS;
  return publicIdFloor(endedAt) + serial.toString(36).padStart(6, '0');
}

export const timeOfPublicId = (publicId: string) => parseInt(publicId.slice(0, TIME_DIGITS), 36);
