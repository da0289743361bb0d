import {
  EVENT_ID,
  eventKeyOf,
  eventTypeSchema,
  identifierSchema,
  mustBe,
  OUTCOMES,
  PUBLIC_ID,
  publicIdFloor,
  type Webhook,
} from '@mlnd/domain';
import type { AttemptRow } from '@mlnd/read-model';
import { type FindOptionsWhere, LessThan, MoreThan, Not, Raw } from 'typeorm';
import { z } from 'zod';
import { flag, oneOf, spelled, wholeNumber } from '../http/fields.js';
import { pagingFields } from '../lists/paging.js';
import { periodFields, periodIsInOrder } from '../lists/period.js';

export const publicIdSchema = z.string().regex(PUBLIC_ID);

export const historyQuerySchema = z
  .object({
    success: spelled(flag).optional(),
    outcome: oneOf(OUTCOMES).optional(),
    eventType: eventTypeSchema.optional(),
    eventId: z
      .string(mustBe('a string'))
      .regex(EVENT_ID, 'must be an event_id, which starts with evt_')
      .optional(),
    messageId: identifierSchema.optional(),
    statusCode: spelled(wholeNumber(100, 999)).optional(),
    ...periodFields,
    ...pagingFields(publicIdSchema),
  })
  .check(periodIsInOrder);
export type HistoryQuery = z.output<typeof historyQuerySchema>;

type Condition = FindOptionsWhere<AttemptRow>;

/** One delivery's attempts. It is the event's key that has an index. */
export const ofDelivery = (webhookId: string, eventId: string): Condition => ({
  webhookId,
  eventId,
  eventKey: eventKeyOf(eventId),
});

// An array is worked out once, before the scan. Given a join, the planner may walk the whole history instead.
const ofMessage = (tenantId: string, messageId: string): Condition => ({
  messageId,
  eventKey: Raw(
    (key) =>
      `${key} = ANY (ARRAY(SELECT key FROM events WHERE message_id = :messageId AND tenant_id = :tenantId))`,
    { messageId, tenantId },
  ),
});

/** The conditions that a row must all meet. Each is spelled so that it implies its partial index's. */
export function conditionsOf({ id: webhookId, tenantId }: Webhook, query: HistoryQuery): Condition[] {
  const { success, outcome, eventType, eventId, messageId, statusCode, since, until, cursor } = query;
  const conditions: (Condition | false)[] = [
    { webhookId },
    success !== undefined && { outcome: success ? 'delivered' : Not('delivered' as const) },
    outcome !== undefined && { outcome },
    eventType !== undefined && { eventType },
    eventId !== undefined && ofDelivery(webhookId, eventId),
    messageId !== undefined && ofMessage(tenantId, messageId),
    statusCode !== undefined && { statusCode },
    since !== undefined && { publicId: MoreThan(publicIdFloor(since)) },
    until !== undefined && { publicId: LessThan(publicIdFloor(until)) },
    cursor !== undefined && { publicId: LessThan(cursor) },
  ];
  return conditions.filter((condition) => condition !== false);
}
