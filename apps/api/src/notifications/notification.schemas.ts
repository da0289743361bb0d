import { isoTime } from '@mlnd/domain';
import type { NotificationRow } from '@mlnd/read-model';
import { z } from 'zod';
import { flag, spelled, timestamp, timestampOf } from '../http/fields.js';
import { timedPagingFields } from '../lists/newest-first.js';
import { pageSchema } from '../lists/paging.js';

const NOTIFICATION_ID = /^ntf_[0-9a-f]{24}_[0-9]{1,10}$/;

export const notificationIdSchema = z.string().regex(NOTIFICATION_ID);

export const notificationQuerySchema = z.object({
  unread: spelled(flag).optional(),
  ...timedPagingFields(NOTIFICATION_ID),
});
export type NotificationQuery = z.output<typeof notificationQuerySchema>;

export const notificationSchema = z
  .object({
    id: z.string(),
    type: z.literal('webhook.paused'),
    webhookId: z.string(),
    url: z.string().describe('As it was at the pause'),
    reason: z.string(),
    createdAt: timestamp,
    readAt: timestamp.nullable(),
  })
  .meta({ id: 'Notification' });
export type NotificationView = z.output<typeof notificationSchema>;

export const notificationPageSchema = pageSchema('NotificationPage', notificationSchema);

export const viewOfNotification = (row: NotificationRow): NotificationView => ({
  id: row.id,
  type: 'webhook.paused',
  webhookId: row.webhookId,
  url: row.url,
  reason: row.reason,
  createdAt: isoTime(row.createdAt),
  readAt: timestampOf(row.readAt),
});
