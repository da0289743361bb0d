import { Injectable } from '@nestjs/common';
import { type Receipt, receiptOf } from '../commands/command.schemas.js';
import { Commands } from '../commands/commands.js';
import { Problem } from '../http/problem.js';
import { Webhooks } from '../webhooks/webhooks.js';
import { History } from './history.js';
import { sendCommandOf } from './send-command.js';

@Injectable()
export class ManualRetries {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly history: History,
    private readonly commands: Commands,
  ) {}

  async retry(tenantId: string, webhookId: string, publicId: string): Promise<Receipt> {
    const webhook = await this.webhooks.get(tenantId, webhookId);
    const attempt = await this.history.get(webhook, publicId);
    if (attempt.trigger === 'test') throw new Problem(409, 'That attempt was a test: send a new one instead');
    if (attempt.outcome === 'delivered') throw new Problem(409, 'That attempt succeeded');
    const payload = await this.history.bodyOf(webhook, attempt);
    if (!payload) throw new Problem(410, 'The event has expired, so it cannot be sent again');

    const { eventId, eventType, messageId } = attempt;
    const attemptNumber = (await this.history.highestNumberOf(attempt)) + 1;
    const command = sendCommandOf(webhook, {
      eventId,
      eventType,
      messageId,
      trigger: 'manual',
      attemptNumber,
    });
    return this.commands.send({ command, webhook, payload, answer: () => receiptOf(command) });
  }
}
