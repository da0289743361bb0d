import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Scope, Tenant } from '../access/scope.js';
import { MayBePending, type Receipt } from '../commands/command.schemas.js';
import type { Page } from '../lists/paging.js';
import { Operation } from '../reference/operation.js';
import {
  notificationIdSchema,
  notificationPageSchema,
  type NotificationQuery,
  notificationQuerySchema,
  notificationSchema,
  type NotificationView,
} from './notification.schemas.js';
import { Notifications } from './notifications.js';

@Controller('v1/notifications')
export class NotificationsController {
  constructor(private readonly notifications: Notifications) {}

  @Get()
  @Scope('webhooks:read')
  @Operation('List notifications, one for each pause', 200, notificationPageSchema)
  listNotifications(
    @Tenant() tenantId: string,
    @Query({ schema: notificationQuerySchema }) query: NotificationQuery,
  ): Promise<Page<NotificationView>> {
    return this.notifications.list(tenantId, query);
  }

  @Post(':id/read')
  @Scope('webhooks:write')
  @Operation('Mark a notification as read', 200, notificationSchema)
  @MayBePending()
  markNotificationRead(
    @Tenant() tenantId: string,
    @Param('id', { schema: notificationIdSchema }) id: string,
  ): Promise<NotificationView | Receipt> {
    return this.notifications.markRead(tenantId, id);
  }
}
