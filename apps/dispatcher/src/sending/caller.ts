import {
  type AttemptResult,
  mayHaveAttachments,
  type Sealed,
  sign,
  type Webhook,
  type WebhookSettings,
  withDownloadUrls,
} from '@mlnd/domain';
import { DownloadLinks, Keyring, type Settings, VERSION } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { EndpointClient } from '../egress/endpoint-client.js';
import type { Job } from './job.js';

const USER_AGENT = `MailLand-Webhooks/${VERSION}`;

interface Credentials {
  sealedSecret: Sealed;
  secret: string;
  headers: Record<string, string>;
}

/** Signs a delivery and posts it. But for a reseal, the only place where a webhook's secrets are opened. */
@Injectable()
export class Caller implements OnApplicationShutdown {
  readonly #client: EndpointClient;
  readonly #opened = new WeakMap<WebhookSettings, Credentials>();

  constructor(
    @Inject(SETTINGS) settings: Settings,
    private readonly keyring: Keyring,
    private readonly links: DownloadLinks,
  ) {
    this.#client = new EndpointClient({
      allow: settings.MLND_EGRESS_ALLOW,
      timeoutMs: settings.MLND_ATTEMPT_TIMEOUT,
    });
  }

  /** Throws only for a fault of ours. */
  call(webhook: Webhook, job: Job, mayStart: () => boolean): Promise<AttemptResult> {
    const { eventId, eventType, attemptNumber } = job.delivery;
    const { secret, headers: tenantHeaders } = this.#credentialsOf(webhook);
    const now = Date.now();
    const body = mayHaveAttachments(eventType)
      ? withDownloadUrls(job.body, (file) => this.links.urlOf(file, now))
      : job.body;
    // Spelled as in the manual, since some gateways hand them on in a map that minds case.
    const headers = {
      'Content-Type': 'application/json',
      'User-Agent': USER_AGENT,
      'X-MLND-Event-Id': eventId,
      'X-MLND-Event-Type': eventType,
      'X-MLND-Webhook-Id': webhook.id,
      'X-MLND-Attempt': String(attemptNumber),
      'X-MLND-Signature': sign(secret, body, now),
    };
    return this.#client.post({ url: webhook.settings.url, body, headers, tenantHeaders, mayStart });
  }

  needsHandshake({ settings }: Webhook): boolean {
    return this.#client.needsHandshake(settings.url);
  }

  onApplicationShutdown(): void {
    this.#client.close();
  }

  #credentialsOf({ id, settings, secret }: Webhook): Credentials {
    const known = this.#opened.get(settings);
    if (known?.sealedSecret === secret) return known;

    const credentials = {
      sealedSecret: secret,
      secret: this.keyring.open(secret, id),
      headers: Object.fromEntries(
        settings.headers.map(({ name, value }) => [name, this.keyring.open(value, id)]),
      ),
    };
    this.#opened.set(settings, credentials);
    return credentials;
  }
}
