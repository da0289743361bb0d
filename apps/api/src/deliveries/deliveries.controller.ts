import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Scope, Tenant } from '../access/scope.js';
import { MayBePending, type Receipt } from '../commands/command.schemas.js';
import { OptionalBody } from '../http/optional-body.js';
import type { Page } from '../lists/paging.js';
import { Operation, Refuses } from '../reference/operation.js';
import { WebhookId } from '../webhooks/webhooks.js';
import {
  type AttemptDetail,
  attemptDetailSchema,
  attemptPageSchema,
  type AttemptView,
} from './attempt.view.js';
import { type HistoryQuery, historyQuerySchema, publicIdSchema } from './history-filters.js';
import { History } from './history.js';
import { ManualRetries } from './manual-retries.js';
import { TestDeliveries } from './test-deliveries.js';
import { type TestRequest, testRequestSchema, type TestResult, testResultSchema } from './test-event.js';

@Controller('v1/webhooks/:id')
export class DeliveriesController {
  constructor(
    private readonly history: History,
    private readonly retries: ManualRetries,
    private readonly tests: TestDeliveries,
  ) {}

  @Get('deliveries')
  @Scope('webhooks:read')
  @Operation("List a webhook's attempts", 200, attemptPageSchema)
  listAttempts(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @Query({ schema: historyQuerySchema }) query: HistoryQuery,
  ): Promise<Page<AttemptView>> {
    return this.history.list(tenantId, id, query);
  }

  @Get('deliveries/:publicId')
  @Scope('webhooks:read')
  @Operation('Read an attempt, with what was sent and what came back', 200, attemptDetailSchema)
  readAttempt(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @Param('publicId', { schema: publicIdSchema }) publicId: string,
  ): Promise<AttemptDetail> {
    return this.history.detail(tenantId, id, publicId);
  }

  @Post('deliveries/:publicId/retry')
  @Scope('webhooks:write')
  @Operation('Make one more attempt, with the original data', 202)
  @MayBePending('The attempt is on its way')
  @Refuses(409, 'That attempt succeeded or was a test, or the webhook is not active')
  @Refuses(410, 'The event has expired')
  retryAttempt(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @Param('publicId', { schema: publicIdSchema }) publicId: string,
  ): Promise<Receipt> {
    return this.retries.retry(tenantId, id, publicId);
  }

  @Post('test')
  @Scope('webhooks:write')
  @Operation('Send a test event, also while paused, and wait for the result', 200, testResultSchema)
  @MayBePending()
  testWebhook(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @OptionalBody(testRequestSchema) request: TestRequest,
  ): Promise<TestResult | Receipt> {
    return this.tests.send(tenantId, id, request);
  }
}
