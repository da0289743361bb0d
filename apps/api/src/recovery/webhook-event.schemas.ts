import {
  EVENT_KEY,
  EVENT_STATUSES,
  EVENT_TYPES,
  eventIdOf,
  eventTypeSchema,
  isoTime,
  PRODUCTS,
} from '@mlnd/domain';
import type { FoundEvent } from '@mlnd/read-model';
import { z } from 'zod';
import { oneOf, timestamp } from '../http/fields.js';
import { timedPagingFields } from '../lists/newest-first.js';
import { pageSchema } from '../lists/paging.js';
import { periodFields, periodIsInOrder } from '../lists/period.js';

export const webhookEventQuerySchema = z
  .object({
    status: oneOf([...EVENT_STATUSES, 'undelivered'])
      .optional()
      .describe('`undelivered` is `failed` and `missed`: exactly what a recovery would send'),
    eventType: eventTypeSchema.optional(),
    ...periodFields,
    ...timedPagingFields(EVENT_KEY),
  })
  .check(periodIsInOrder);
export type WebhookEventQuery = z.output<typeof webhookEventQuerySchema>;

const webhookEventSchema = z
  .object({
    eventId: z.string(),
    eventType: z.enum(EVENT_TYPES),
    messageId: z.string().nullable(),
    product: z.enum(PRODUCTS).nullable(),
    domain: z.string().nullable(),
    status: z.enum(EVENT_STATUSES),
    createdAt: timestamp.describe('When it was published, which is what `since` and `until` compare with'),
  })
  .meta({ id: 'WebhookEvent' });
export type WebhookEventView = z.output<typeof webhookEventSchema>;

export const webhookEventPageSchema = pageSchema('WebhookEventPage', webhookEventSchema);

export const viewOfWebhookEvent = (webhookId: string, event: FoundEvent): WebhookEventView => ({
  eventId: eventIdOf(event.key, webhookId),
  eventType: event.type,
  messageId: event.messageId,
  product: event.product,
  domain: event.domain,
  status: event.status,
  createdAt: isoTime(event.at),
});
