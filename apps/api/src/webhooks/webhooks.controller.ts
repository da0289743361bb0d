import { WEBHOOK_ID } from '@mlnd/domain';
import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { Scope, Tenant } from '../access/scope.js';
import { MayBePending, type Receipt } from '../commands/command.schemas.js';
import { IdempotencyKey } from '../commands/idempotency-key.js';
import { OptionalBody } from '../http/optional-body.js';
import { type TimedPaging, timedPagingFields } from '../lists/newest-first.js';
import type { Page } from '../lists/paging.js';
import { AlsoAnswers, Operation, Refuses } from '../reference/operation.js';
import {
  type NewWebhook,
  newWebhookSchema,
  type Resumption,
  resumptionSchema,
  type Rotation,
  rotationSchema,
  type WebhookPatch,
  webhookPatchSchema,
} from './input.schemas.js';
import { WebhookChanges } from './webhook-changes.js';
import { type Created, WebhookCreation } from './webhook-creation.js';
import {
  createdWebhookSchema,
  type ResumedWebhook,
  resumedWebhookSchema,
  secretSchema,
  type SecretView,
  webhookPageSchema,
  webhookSchema,
  type WebhookView,
} from './webhook.view.js';
import { WebhookId, Webhooks } from './webhooks.js';

@Controller('v1/webhooks')
export class WebhooksController {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly creation: WebhookCreation,
    private readonly changes: WebhookChanges,
  ) {}

  @Post()
  @Scope('webhooks:write')
  @Operation('Create a webhook', 201, createdWebhookSchema)
  @AlsoAnswers(200, 'A repeat of an earlier request: the webhook, without its secret', webhookSchema)
  @MayBePending()
  @Refuses(409, 'You have 100 webhooks, or the `Idempotency-Key` belongs to another request')
  createWebhook(
    @Tenant() tenantId: string,
    @Body({ schema: newWebhookSchema }) request: NewWebhook,
    @IdempotencyKey() key: string | undefined,
  ): Promise<Created> {
    return this.creation.create(tenantId, request, key);
  }

  @Get()
  @Scope('webhooks:read')
  @Operation('List webhooks', 200, webhookPageSchema)
  listWebhooks(
    @Tenant() tenantId: string,
    @Query({ schema: z.object(timedPagingFields(WEBHOOK_ID)) }) paging: TimedPaging,
  ): Promise<Page<WebhookView>> {
    return this.webhooks.list(tenantId, paging);
  }

  @Get(':id')
  @Scope('webhooks:read')
  @Operation('Read a webhook', 200, webhookSchema)
  readWebhook(@Tenant() tenantId: string, @WebhookId() id: string): Promise<WebhookView> {
    return this.webhooks.read(tenantId, id);
  }

  @Patch(':id')
  @Scope('webhooks:write')
  @Operation('Change a webhook', 200, webhookSchema)
  @MayBePending()
  updateWebhook(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @Body({ schema: webhookPatchSchema }) patch: WebhookPatch,
  ): Promise<WebhookView | Receipt> {
    return this.changes.update(tenantId, id, patch);
  }

  @Delete(':id')
  @Scope('webhooks:write')
  @Operation('Delete a webhook', 204)
  @MayBePending()
  deleteWebhook(@Tenant() tenantId: string, @WebhookId() id: string): Promise<undefined | Receipt> {
    return this.changes.delete(tenantId, id);
  }

  @Post(':id/rotate-secret')
  @Scope('webhooks:write')
  @Operation('Replace the signing secret; the old one stops at once', 200, secretSchema)
  @MayBePending()
  rotateSecret(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @OptionalBody(rotationSchema) rotation: Rotation,
  ): Promise<SecretView | Receipt> {
    return this.changes.rotateSecret(tenantId, id, rotation);
  }

  @Post(':id/resume')
  @Scope('webhooks:write')
  @Operation('End a pause, and zero the count of failures', 200, resumedWebhookSchema)
  @MayBePending()
  @Refuses(409, '`recover` is set, and a recovery is running')
  resumeWebhook(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @OptionalBody(resumptionSchema) resumption: Resumption,
  ): Promise<ResumedWebhook | Receipt> {
    return this.changes.resume(tenantId, id, resumption);
  }
}
