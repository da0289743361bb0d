import { randomUUID } from 'node:crypto';
import {
  type AvailableTypes,
  CATALOGUE,
  type EventType,
  type Product,
  typesMatching,
} from '../events/catalogue.js';
import { bodyOf, payloadOf } from '../events/payload.js';
import { type Event, keyOfEvent, readEvent, type Reading } from '../events/read-event.js';
import { sampleEvent } from '../events/sample.js';
import { eventIdOf } from '../ids.js';
import type { Webhook } from '../webhooks/webhook.js';
import type { Delivery } from './delivery.js';

export interface TestWishes {
  eventType?: EventType | undefined;
  product?: Product | undefined;
  domain?: string | undefined;
}

/** A sample event as asked for. What is left open is chosen to pass the webhook's filters. */
export function readTestEvent(
  { tenantId, settings }: Webhook,
  wishes: TestWishes,
  available: AvailableTypes,
  now: number,
): Reading {
  const wanted = wishes.product ? [wishes.product] : settings.products;
  const subscribed = typesMatching(settings.eventTypes).filter((type) => available.has(type));
  const type =
    wishes.eventType ??
    [...subscribed, ...available].find((each) => {
      const { products } = CATALOGUE[each];
      return products.length === 0 ? !wishes.product : products.some((product) => wanted.includes(product));
    }) ??
    'message.delivered';

  const { products } = CATALOGUE[type];
  const needsListedDomain = products.length > 0 && settings.domainScope === 'selected';
  const sample = sampleEvent(type, {
    id: randomUUID(),
    tenantId,
    product: wishes.product ?? products.find((product) => wanted.includes(product)),
    domain: wishes.domain ?? (needsListedDomain ? settings.domains[0] : undefined),
  });
  return readEvent(Buffer.from(JSON.stringify(sample)), now, available);
}

export function testDeliveryOf(
  webhookId: string,
  event: Event,
): { delivery: Omit<Delivery, 'ladder'>; body: Buffer } {
  // Mail is keyed by its message's id, and every sample has the same one.
  const eventId = eventIdOf(keyOfEvent({ ...event, messageId: event.id }), webhookId);
  return {
    delivery: {
      webhookId,
      eventId,
      eventType: event.type,
      messageId: null,
      trigger: 'test',
      attemptNumber: 1,
    },
    body: bodyOf(eventId, payloadOf(event, { test: true })),
  };
}
