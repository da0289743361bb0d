import { commandIdFor, eventIdOf, identifierSchema, INBOUND, storedBodyOf } from '@mlnd/domain';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Commands } from '../commands/commands.js';
import { sendCommandOf } from '../deliveries/send-command.js';
import { bodySchema } from '../http/fields.js';
import { Webhooks } from '../webhooks/webhooks.js';
import { StoredMail } from './stored-mail.js';

export const replayRequestSchema = bodySchema({ webhookId: identifierSchema }).meta({ id: 'ReplayRequest' });
export type ReplayRequest = z.output<typeof replayRequestSchema>;

export const replaySchema = z
  .object({
    eventId: z.string().describe("The replay's own `event_id`"),
    webhookId: z.string(),
    commandId: z.string().describe('`/v1/commands/{id}` tells whether the dispatcher has taken it up'),
  })
  .meta({ id: 'Replay' });
export type Replay = z.output<typeof replaySchema>;

@Injectable()
export class Replays {
  constructor(
    private readonly mail: StoredMail,
    private readonly webhooks: Webhooks,
    private readonly commands: Commands,
  ) {}

  /** The webhook's filters do not apply: its tenant has asked for this mail by name. */
  async replay(tenantId: string, messageId: string, webhookId: string, key?: string): Promise<Replay> {
    const webhook = await this.webhooks.get(tenantId, webhookId);
    const mail = await this.mail.get(tenantId, messageId);

    const derivedFrom = key === undefined ? undefined : ['replay', webhookId, messageId, key];
    const commandId = commandIdFor(tenantId, derivedFrom);
    const eventId = eventIdOf(mail.key, commandId);
    const delivery = { eventId, eventType: INBOUND, messageId, trigger: 'replay', attemptNumber: 1 } as const;
    // Confirmed in time or not, Kafka has it by then, and the answer is the same.
    await this.commands.sendOnce({
      command: sendCommandOf(webhook, delivery, commandId),
      webhook,
      payload: storedBodyOf(webhookId, eventId, mail.payload),
      answer: () => undefined,
    });
    return { eventId, webhookId, commandId };
  }
}
