import { randomBytes } from 'node:crypto';
import type { Change } from '@mlnd/domain';
import { decodeRecord, type LogRecord } from './records.js';

/**
 * A change's key in the compacted `webhooks` topic. Only the counts of one activation share a key, and the pages of
 * one recovery. Every other write has its own, so that a deposed owner's late copy cannot replace the original and
 * move it out of order.
 */
export function factKeyOf({ webhookId, facts: [fact] }: Change): string {
  if (fact?.type === 'failuresCounted') return `${webhookId}/failures-${fact.activation}`;
  if (fact?.type === 'recoveryAdvanced') return `${webhookId}/${fact.recoveryId}`;
  return `${webhookId}/${randomBytes(8).toString('base64url')}`;
}

export const webhookOfFactKey = (key: string | null) => key?.split('/')[0] ?? '';

/** What a record of the `webhooks` topic says. A tombstone has no change: its webhook is to be forgotten. */
export function decodeFact(record: LogRecord): { webhookId: string; change?: Change } {
  if (record.value === null) return { webhookId: webhookOfFactKey(record.key) };
  const change = decodeRecord<'webhooks'>(record).head;
  change.loggedAt = record.timestamp;
  return { webhookId: change.webhookId, change };
}
