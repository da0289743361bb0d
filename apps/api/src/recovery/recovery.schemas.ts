import { isoTime, type Recovery, RECOVERY_ID, RECOVERY_STATUSES } from '@mlnd/domain';
import { z } from 'zod';
import { bodySchema, flag, timestamp, timestampOf } from '../http/fields.js';
import { periodFields, periodIsInOrder } from '../lists/period.js';

export const recoveryIdSchema = z.string().regex(RECOVERY_ID);

export const recoveryRequestSchema = bodySchema({
  ...periodFields,
  includeDelivered: flag.optional().describe('Also sends delivered events again. It needs `since`'),
})
  .check(periodIsInOrder)
  .refine(({ includeDelivered, since }) => !includeDelivered || since !== undefined, {
    path: ['since'],
    error: 'is required with includeDelivered',
  })
  .meta({
    id: 'RecoveryRequest',
    description: "By default, from the webhook's creation until now",
    if: { required: ['since'] },
    else: { properties: { includeDelivered: { const: false } } },
  });
export type RecoveryRequest = z.output<typeof recoveryRequestSchema>;

export const recoveryReceiptSchema = z
  .object({ id: z.string().describe("The recovery's id"), commandId: z.string(), webhookId: z.string() })
  .meta({
    id: 'RecoveryReceipt',
    description: '`Location` is the recovery or, if its start was not confirmed in time, the command',
  });
export type RecoveryReceipt = z.output<typeof recoveryReceiptSchema>;

export const recoverySchema = z
  .object({
    id: z.string(),
    status: z.enum(RECOVERY_STATUSES).describe('Completed once all that it queued has had an attempt'),
    queued: z.int().describe('How many events it has queued so far'),
    stoppedReason: z.string().nullable(),
    since: timestamp,
    until: timestamp,
    includeDelivered: z.boolean(),
    startedAt: timestamp,
    endedAt: timestamp.nullable(),
  })
  .meta({ id: 'Recovery' });
export type RecoveryView = z.output<typeof recoverySchema>;

export const viewOfRecovery = (recovery: Recovery): RecoveryView => ({
  id: recovery.id,
  status: recovery.status,
  queued: recovery.queued,
  stoppedReason: recovery.stoppedReason,
  since: isoTime(recovery.since),
  until: isoTime(recovery.until),
  includeDelivered: recovery.includeDelivered,
  startedAt: isoTime(recovery.startedAt),
  endedAt: timestampOf(recovery.endedAt),
});
