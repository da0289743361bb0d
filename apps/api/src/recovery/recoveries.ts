import { commandOn, newRecoveryId, type Recovery, type Webhook } from '@mlnd/domain';
import { RecoveryRow } from '@mlnd/read-model';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import type { Receipt } from '../commands/command.schemas.js';
import { Commands } from '../commands/commands.js';
import { Answer } from '../http/answer.js';
import { notFound } from '../http/problem.js';
import { Webhooks } from '../webhooks/webhooks.js';
import {
  type RecoveryReceipt,
  type RecoveryRequest,
  type RecoveryView,
  viewOfRecovery,
} from './recovery.schemas.js';

@Injectable()
export class Recoveries {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly commands: Commands,
    @InjectRepository(RecoveryRow) private readonly ended: Repository<RecoveryRow>,
  ) {}

  async start(
    tenantId: string,
    webhookId: string,
    request: RecoveryRequest,
  ): Promise<Answer<RecoveryReceipt>> {
    const webhook = await this.webhooks.get(tenantId, webhookId);
    const id = newRecoveryId();
    const command = commandOn(webhook, { type: 'recover', recovery: { ...request, id } });
    const started = { headers: { location: `/v1/webhooks/${webhookId}/recoveries/${id}` } };
    const { headers } = await this.commands.send({ command, webhook, answer: () => started });
    return new Answer(202, { id, commandId: command.id, webhookId }, headers);
  }

  async read(tenantId: string, webhookId: string, id: string): Promise<RecoveryView> {
    return viewOfRecovery(await this.#get(await this.webhooks.get(tenantId, webhookId), id));
  }

  async cancel(tenantId: string, webhookId: string, id: string): Promise<RecoveryView | Receipt> {
    const webhook = await this.webhooks.get(tenantId, webhookId);
    await this.#get(webhook, id);
    const command = commandOn(webhook, { type: 'cancelRecovery', recoveryId: id });
    return this.commands.send({ command, webhook, answer: () => this.read(tenantId, webhookId, id) });
  }

  async #get({ id: webhookId, recovery: latest }: Webhook, id: string): Promise<Recovery> {
    const recovery = latest?.id === id ? latest : (await this.ended.findOneBy({ id, webhookId }))?.state;
    if (!recovery) throw notFound(`recovery ${id}`);
    return recovery;
  }
}
