import { domainNameSchema, isoTime, type MailSummary, sentMailJsonSchema } from '@mlnd/domain';
import type { EventRow } from '@mlnd/read-model';
import { z } from 'zod';
import { timestamp } from '../http/fields.js';
import { timedPagingFields } from '../lists/newest-first.js';
import { pageSchema } from '../lists/paging.js';
import { periodFields, periodIsInOrder } from '../lists/period.js';
import { latestAttemptsSchema } from '../messages/latest-attempts.js';

const MAX_LISTED_RECIPIENTS = 20;

export const mailQuerySchema = z
  .object({ domain: domainNameSchema.optional(), ...periodFields, ...timedPagingFields(/^[0-9a-f]{32}$/) })
  .check(periodIsInOrder);
export type MailQuery = z.output<typeof mailQuerySchema>;

const mailSchema = z
  .object({
    messageId: z.string(),
    domain: z.string(),
    to: z.array(z.string()).describe(`The first ${MAX_LISTED_RECIPIENTS} envelope recipients`),
    from: z.string().nullable().describe('Cut at 300 characters'),
    subject: z.string().nullable().describe('Cut at 300 characters'),
    attachmentCount: z.int(),
    receivedAt: timestamp.describe('When its event was published'),
  })
  .meta({ id: 'Mail' });
export type MailView = z.output<typeof mailSchema>;

export const mailPageSchema = pageSchema('MailPage', mailSchema);

export const mailDetailSchema = mailSchema
  .extend({
    occurredAt: timestamp,
    data: z
      .unknown()
      .meta({ ...sentMailJsonSchema(), description: 'As a webhook gets it, with fresh links' }),
    deliveries: latestAttemptsSchema,
  })
  .meta({ id: 'MailDetail' });

/** What a list needs of a row, which spares it the mail itself. */
export const MAIL_COLUMNS = {
  key: true,
  at: true,
  messageId: true,
  domain: true,
  recipients: true,
  mail: true,
};

export const viewOfMail = (row: EventRow): MailView => ({
  messageId: row.messageId as string,
  domain: row.domain as string,
  to: (row.recipients as string[]).slice(0, MAX_LISTED_RECIPIENTS),
  ...(row.mail as MailSummary),
  receivedAt: isoTime(row.at),
});
