import { Controller, Get } from '@nestjs/common';
import { Scope, Tenant } from '../access/scope.js';
import { AnswersJsonText, jsonTextOf } from '../http/json-text.js';
import { Operation } from '../reference/operation.js';
import { MessageId, messageSchema } from './message.view.js';
import { Messages } from './messages.js';

@Controller('v1/messages')
export class MessagesController {
  constructor(private readonly messages: Messages) {}

  @Get(':messageId')
  @Scope('webhooks:read')
  @Operation('Tell what became of a sent mail, and which webhooks heard of it', 200, messageSchema)
  @AnswersJsonText()
  async readMessage(@Tenant() tenantId: string, @MessageId() messageId: string): Promise<string> {
    return jsonTextOf(await this.messages.read(tenantId, messageId));
  }
}
