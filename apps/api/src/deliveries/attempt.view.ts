import { EVENT_TYPES, isoTime, OUTCOMES, timeOfPublicId, TRIGGERS } from '@mlnd/domain';
import type { AttemptRow } from '@mlnd/read-model';
import { z } from 'zod';
import { timestamp, timestampOf } from '../http/fields.js';
import { pageSchema } from '../lists/paging.js';

export const attemptSchema = z
  .object({
    publicId: z.string(),
    eventId: z.string(),
    eventType: z.enum(EVENT_TYPES),
    messageId: z.string().nullable(),
    trigger: z.enum(TRIGGERS),
    attemptNumber: z.int(),
    outcome: z.enum(OUTCOMES),
    success: z.boolean(),
    statusCode: z.int().nullable().describe('Null where none arrived'),
    responseTimeMs: z.int(),
    errorMessage: z.string().nullable(),
    nextAttemptAt: timestamp.nullable(),
    createdAt: timestamp.describe('When the attempt ended'),
  })
  .meta({ id: 'Attempt' });
export type AttemptView = z.output<typeof attemptSchema>;

export const attemptPageSchema = pageSchema('AttemptPage', attemptSchema);

export const attemptDetailSchema = attemptSchema
  .extend({
    payload: z
      .string()
      .nullable()
      .describe('The request body, with fresh links. Null once the event expired'),
    responseExcerpt: z.string().describe('The first 4 KiB of the response body, read as UTF-8'),
    hops: z.array(z.object({ statusCode: z.int(), location: z.string() })).describe('Its redirects'),
    otherAttempts: z.array(attemptSchema).describe('The newest 100 others of its delivery, newest first'),
  })
  .meta({ id: 'AttemptDetail' });
export type AttemptDetail = z.output<typeof attemptDetailSchema>;

/** What a list needs of a row, which spares it the excerpts. */
export const LISTED_COLUMNS = {
  webhookId: true,
  publicId: true,
  eventId: true,
  eventType: true,
  messageId: true,
  trigger: true,
  attemptNumber: true,
  outcome: true,
  statusCode: true,
  responseTimeMs: true,
  errorMessage: true,
  nextAttemptAt: true,
} as const;

export const viewOfAttempt = (row: Pick<AttemptRow, keyof typeof LISTED_COLUMNS>): AttemptView => ({
  publicId: row.publicId,
  eventId: row.eventId,
  eventType: row.eventType,
  messageId: row.messageId,
  trigger: row.trigger,
  attemptNumber: row.attemptNumber,
  outcome: row.outcome,
  success: row.outcome === 'delivered',
  statusCode: row.statusCode,
  responseTimeMs: row.responseTimeMs,
  errorMessage: row.errorMessage,
  nextAttemptAt: timestampOf(row.nextAttemptAt),
  createdAt: isoTime(timeOfPublicId(row.publicId)),
});
