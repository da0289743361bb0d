import { commandOn, newRecoveryId, newSecret } from '@mlnd/domain';
import { Keyring } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';
import type { Receipt } from '../commands/command.schemas.js';
import { Commands } from '../commands/commands.js';
import type { Resumption, Rotation, WebhookPatch } from './input.schemas.js';
import { SettingsIntake } from './settings-intake.js';
import type { ResumedWebhook, SecretView, WebhookView } from './webhook.view.js';
import { Webhooks } from './webhooks.js';

@Injectable()
export class WebhookChanges {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly intake: SettingsIntake,
    private readonly commands: Commands,
    private readonly keyring: Keyring,
  ) {}

  async update(tenantId: string, id: string, patch: WebhookPatch): Promise<WebhookView | Receipt> {
    const webhook = await this.webhooks.get(tenantId, id);
    const changes = await this.intake.changesIn(patch, id);
    const command = commandOn(webhook, { type: 'update', changes, isActive: patch.isActive });
    return this.commands.send({ command, webhook, answer: () => this.webhooks.read(tenantId, id) });
  }

  async resume(tenantId: string, id: string, { recover }: Resumption): Promise<ResumedWebhook | Receipt> {
    const webhook = await this.webhooks.get(tenantId, id);
    const recovery = recover ? { id: newRecoveryId() } : undefined;
    const answer = async () => ({ ...(await this.webhooks.read(tenantId, id)), recoveryId: recovery?.id });
    return this.commands.send({ command: commandOn(webhook, { type: 'resume', recovery }), webhook, answer });
  }

  async rotateSecret(tenantId: string, id: string, rotation: Rotation): Promise<SecretView | Receipt> {
    const webhook = await this.webhooks.get(tenantId, id);
    const secret = rotation.secret ?? newSecret();
    const command = commandOn(webhook, { type: 'rotateSecret', secret: this.keyring.seal(secret, id) });
    return this.commands.send({ command, webhook, secret, answer: () => ({ secret }) });
  }

  async delete(tenantId: string, id: string): Promise<undefined | Receipt> {
    const webhook = await this.webhooks.get(tenantId, id);
    const command = commandOn(webhook, { type: 'delete' });
    return this.commands.send({ command, webhook, answer: () => undefined });
  }
}
