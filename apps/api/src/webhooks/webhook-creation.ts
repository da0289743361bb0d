import { hkdfSync } from 'node:crypto';
import {
  commandOn,
  DEFAULT_SETTINGS,
  digest,
  newSecret,
  newWebhookId,
  type WebhookSettings,
  withChanges,
} from '@mlnd/domain';
import { Keyring, required, type Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import type { Receipt } from '../commands/command.schemas.js';
import { Commands } from '../commands/commands.js';
import { Answer } from '../http/answer.js';
import type { NewWebhook } from './input.schemas.js';
import { SettingsIntake } from './settings-intake.js';
import type { SecretView, WebhookView } from './webhook.view.js';
import { Webhooks } from './webhooks.js';

export type Created = (WebhookView & SecretView) | Answer<WebhookView> | Receipt;

/** The same for requests that differ only in their secrets or in the order of their keys. */
function fingerprintOf(settings: WebhookSettings): string {
  const headers = settings.headers.map(({ name }) => name.toLowerCase()).sort();
  return digest(32, JSON.stringify({ ...settings, headers }, Object.keys(settings).sort()));
}

@Injectable()
export class WebhookCreation {
  readonly #masterKey: Buffer;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    private readonly webhooks: Webhooks,
    private readonly intake: SettingsIntake,
    private readonly commands: Commands,
    private readonly keyring: Keyring,
  ) {
    this.#masterKey = required(settings, 'MLND_MASTER_KEY')[0] as Buffer;
  }

  async create(tenantId: string, request: NewWebhook, key: string | undefined): Promise<Created> {
    const id = newWebhookId(key === undefined ? undefined : [tenantId, key]);
    const secret = request.secret ?? (key === undefined ? newSecret() : this.#repeatableSecret(id, key));
    const settings = withChanges(
      { ...DEFAULT_SETTINGS, url: request.url, domainScope: request.domains?.length ? 'selected' : 'all' },
      await this.intake.changesIn(request, id),
    );
    const command = commandOn(
      { id, tenantId },
      {
        type: 'create',
        settings,
        secret: this.keyring.seal(secret, id),
        fingerprint: fingerprintOf(settings),
      },
    );

    return this.commands.send({
      command,
      webhook: key === undefined ? undefined : await this.webhooks.find(tenantId, id),
      siblings: await this.webhooks.count(tenantId),
      secret,
      answer: async ({ changed }) => {
        const webhook = await this.webhooks.read(tenantId, id);
        return changed ? { ...webhook, secret } : new Answer(200, webhook);
      },
    });
  }

  /**
   * A request and its repeat can both be answered 202, each with a secret, while only the first takes effect.
   * So both must show the same one. It depends on the key, which is stored nowhere.
   */
  #repeatableSecret(webhookId: string, key: string): string {
    const bytes = hkdfSync('sha256', this.#masterKey, key, `signing secret of ${webhookId}`, 32);
    return `whsec_${Buffer.from(bytes).toString('base64url')}`;
  }
}
