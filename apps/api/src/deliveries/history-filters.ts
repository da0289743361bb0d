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
import type { AttemptRow, AttemptSearch } from '@mlnd/read-model';
import { And, Any, type FindOptionsWhere, LessThan, MoreThan, Raw } from 'typeorm';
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

/** The attempts that a query's filters leave, whichever way they are then looked for. */
export function searchOf(webhookId: string, query: HistoryQuery): AttemptSearch {
  const { success, outcome, eventType, statusCode, since = 0, until = Infinity, cursor, limit } = query;
  const end = publicIdFloor(until);
  return {
    webhookId,
    outcomes: OUTCOMES.filter(
      (each) =>
        (outcome === undefined || outcome === each) &&
        (success === undefined || success === (each === 'delivered')),
    ),
    eventType,
    statusCode,
    above: publicIdFloor(since),
    below: cursor !== undefined && cursor < end ? cursor : end,
    limit: limit + 1,
  };
}

/** Whether a plain query could have to walk the whole history. An event or a message leads to few rows. */
export const asksOnlyForKind = ({
  success,
  outcome,
  eventType,
  statusCode,
  eventId,
  messageId,
}: HistoryQuery) =>
  (success ?? outcome ?? eventType ?? statusCode) !== undefined && (eventId ?? messageId) === undefined;

/** The conditions that a row must all meet. */
export function conditionsOf({ id: webhookId, tenantId }: Webhook, query: HistoryQuery): Condition[] {
  const { outcomes, eventType, statusCode, above, below } = searchOf(webhookId, query);
  const { eventId, messageId } = query;
  const conditions: (Condition | false)[] = [
    { webhookId, publicId: And(MoreThan(above), LessThan(below)) },
    outcomes.length < OUTCOMES.length && { outcome: Any(outcomes) },
    eventType !== undefined && { eventType },
    statusCode !== undefined && { statusCode },
    eventId !== undefined && ofDelivery(webhookId, eventId),
    messageId !== undefined && ofMessage(tenantId, messageId),
  ];
  return conditions.filter((condition) => condition !== false);
}
