import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { Scope, Tenant } from '../access/scope.js';
import { IdempotencyKey } from '../commands/idempotency-key.js';
import { AnswersJsonText, jsonTextOf } from '../http/json-text.js';
import type { Page } from '../lists/paging.js';
import { MessageId } from '../messages/message.view.js';
import { Operation, Refuses } from '../reference/operation.js';
import {
  mailDetailSchema,
  mailPageSchema,
  type MailQuery,
  mailQuerySchema,
  type MailView,
} from './mail.view.js';
import { type Replay, type ReplayRequest, replayRequestSchema, Replays, replaySchema } from './replays.js';
import { StoredMail } from './stored-mail.js';

@Controller('v1/inbound')
export class InboundController {
  constructor(
    private readonly mail: StoredMail,
    private readonly replays: Replays,
  ) {}

  @Get()
  @Scope('webhooks:read')
  @Operation('List stored inbound mail', 200, mailPageSchema)
  listMail(
    @Tenant() tenantId: string,
    @Query({ schema: mailQuerySchema }) query: MailQuery,
  ): Promise<Page<MailView>> {
    return this.mail.list(tenantId, query);
  }

  @Get(':messageId')
  @Scope('webhooks:read')
  @Operation('Read a mail, with fresh links to its attachments', 200, mailDetailSchema)
  @AnswersJsonText()
  async readMail(@Tenant() tenantId: string, @MessageId() messageId: string): Promise<string> {
    return jsonTextOf(await this.mail.read(tenantId, messageId));
  }

  @Post(':messageId/replay')
  @Scope('webhooks:write')
  @Operation('Send a mail to a webhook again, as a new event', 202, replaySchema)
  @Refuses(409, 'The webhook is not active')
  replayMail(
    @Tenant() tenantId: string,
    @MessageId() messageId: string,
    @Body({ schema: replayRequestSchema }) { webhookId }: ReplayRequest,
    @IdempotencyKey() key: string | undefined,
  ): Promise<Replay> {
    return this.replays.replay(tenantId, messageId, webhookId, key);
  }
}
