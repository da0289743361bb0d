import type { Command, Delivery, Webhook } from '@mlnd/domain';
import { commandIdFor } from '../commands/command-id.js';
import { commandOn } from '../commands/commands.js';

/** Asks for a delivery outside the flow of events. Its run of attempts is named after the command. */
export const sendCommandOf = (
  webhook: Webhook,
  delivery: Omit<Delivery, 'webhookId' | 'ladder'>,
  id = commandIdFor(webhook.tenantId),
): Command =>
  commandOn(webhook, { type: 'send', delivery: { ...delivery, webhookId: webhook.id, ladder: id } }, id);
