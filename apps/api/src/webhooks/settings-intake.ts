import { availableTypes, type SettingsChanges, typesMatching } from '@mlnd/domain';
import { DestinationGuard, Keyring, type Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import { invalid } from '../http/problem.js';
import { type NewWebhook, settingsIn, type WebhookPatch } from './input.schemas.js';

/** Turns a request into settings that may enter the log: checked against this installation, and sealed. */
@Injectable()
export class SettingsIntake {
  readonly #guard;
  readonly #available;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    private readonly keyring: Keyring,
  ) {
    this.#guard = new DestinationGuard(settings.MLND_EGRESS_ALLOW);
    this.#available = availableTypes(settings.MLND_ENABLE_EVENT_TYPES);
  }

  async changesIn(request: NewWebhook | WebhookPatch, webhookId: string): Promise<SettingsChanges> {
    request.eventTypes?.forEach((pattern, index) => {
      if (typesMatching([pattern]).some((type) => this.#available.has(type))) return;
      throw invalid(`eventTypes[${index}]`, `is ${pattern}, which is not available`);
    });
    const refusal = request.url && (await this.#guard.refusalOf(request.url));
    if (refusal) throw invalid('url', refusal);

    const headers = Object.entries(request.headers ?? {}).map(([name, value]) => ({
      name,
      value: value === null ? null : this.keyring.seal(value, webhookId),
    }));
    return { ...settingsIn(request), headers };
  }
}
