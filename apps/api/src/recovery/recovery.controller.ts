import { Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { Scope, Tenant } from '../access/scope.js';
import { MayBePending, type Receipt } from '../commands/command.schemas.js';
import type { Answer } from '../http/answer.js';
import { OptionalBody } from '../http/optional-body.js';
import type { Page } from '../lists/paging.js';
import { Operation, Refuses } from '../reference/operation.js';
import { WebhookId } from '../webhooks/webhooks.js';
import { Recoveries } from './recoveries.js';
import {
  recoveryIdSchema,
  type RecoveryReceipt,
  recoveryReceiptSchema,
  type RecoveryRequest,
  recoveryRequestSchema,
  recoverySchema,
  type RecoveryView,
} from './recovery.schemas.js';
import {
  webhookEventPageSchema,
  type WebhookEventQuery,
  webhookEventQuerySchema,
  type WebhookEventView,
} from './webhook-event.schemas.js';
import { WebhookEvents } from './webhook-events.js';

const RecoveryId = () => Param('recoveryId', { schema: recoveryIdSchema });

@Controller('v1/webhooks/:id')
export class RecoveryController {
  constructor(
    private readonly events: WebhookEvents,
    private readonly recoveries: Recoveries,
  ) {}

  @Get('events')
  @Scope('webhooks:read')
  @Operation('List the events that match a webhook, and what became of each', 200, webhookEventPageSchema)
  listWebhookEvents(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @Query({ schema: webhookEventQuerySchema }) query: WebhookEventQuery,
  ): Promise<Page<WebhookEventView>> {
    return this.events.list(tenantId, id, query);
  }

  @Post('recover')
  @Scope('webhooks:write')
  @Operation('Send every event that failed or was missed', 202, recoveryReceiptSchema)
  @Refuses(409, 'The webhook is not active, or a recovery is running')
  startRecovery(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @OptionalBody(recoveryRequestSchema) request: RecoveryRequest,
  ): Promise<Answer<RecoveryReceipt>> {
    return this.recoveries.start(tenantId, id, request);
  }

  @Get('recoveries/:recoveryId')
  @Scope('webhooks:read')
  @Operation("Read a recovery's progress", 200, recoverySchema)
  readRecovery(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @RecoveryId() recoveryId: string,
  ): Promise<RecoveryView> {
    return this.recoveries.read(tenantId, id, recoveryId);
  }

  @Delete('recoveries/:recoveryId')
  @Scope('webhooks:write')
  @Operation('Cancel a recovery, unless it has ended', 200, recoverySchema)
  @MayBePending()
  cancelRecovery(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @RecoveryId() recoveryId: string,
  ): Promise<RecoveryView | Receipt> {
    return this.recoveries.cancel(tenantId, id, recoveryId);
  }
}
