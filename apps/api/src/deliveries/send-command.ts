import { type Command, commandIdFor, commandOn, type Delivery, type Webhook } from '@mlnd/domain';

/** Asks for a delivery outside the flow of events. Its run of attempts is named after the command. */
export const sendCommandOf = (
  webhook: Webhook,
  delivery: Omit<Delivery, 'webhookId' | 'ladder'>,
  id = commandIdFor(webhook.tenantId),
): Command =>
  commandOn(webhook, { type: 'send', delivery: { ...delivery, webhookId: webhook.id, ladder: id } }, id);
