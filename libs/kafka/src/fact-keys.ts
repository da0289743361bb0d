import { randomBytes } from 'node:crypto';
import type { Change } from '@mlnd/domain';

/**
 * A change's key in the compacted `webhooks` topic. Only the counts of one activation share a key. Every other
 * write has its own, so that a deposed owner's late copy cannot replace the original and move it out of order.
 */
export function factKeyOf({ webhookId, facts: [fact] }: Change): string {
  return `${webhookId}/${fact?.type === 'failuresCounted' ? `failures-${fact.activation}` : randomBytes(8).toString('base64url')}`;
}

export const webhookOfFactKey = (key: string | null) => key?.split('/')[0] ?? '';
