import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorError } from '@mlnd/runtime';
import { RECEIVERS, report } from './receivers.js';

interface Webhook {
  id: string;
  url: string;
  pausedReason: string | null;
}

/** The sample tenant. It uses the public API, as any tenant would. */
export class Tenant {
  readonly #apiUrl: string;
  readonly #token: string;

  constructor(apiUrl: string, token: string) {
    this.#apiUrl = apiUrl;
    this.#token = token;
  }

  /** Gives each receiver an active webhook, mending those of an earlier run, and returns their ids by name. */
  async subscribe(receiversUrl: string, secret: string): Promise<Map<string, string>> {
    const existing = await this.#webhooks();
    const ids = new Map<string, string>();
    for (const [name, { webhook }] of RECEIVERS) {
      const settings = { ...webhook, url: `${receiversUrl}/${name}` };
      const earlier = existing.find(({ url }) => url.endsWith(`/${name}`));
      if (earlier) {
        await this.#call('POST', `/${earlier.id}/rotate-secret`, { secret });
        await this.#call('PATCH', `/${earlier.id}`, { ...settings, isActive: true });
      }
      // A create that is slow to be confirmed names its webhook as `webhookId`.
      const made =
        earlier ?? (await this.#call<Webhook | { webhookId: string }>('POST', '', { ...settings, secret }));
      ids.set(name, 'webhookId' in made ? made.webhookId : made.id);
    }
    return ids;
  }

  /** Says so whenever one of the webhooks pauses or resumes. */
  async watchPauses(ids: Map<string, string>, signal: AbortSignal): Promise<never> {
    const reasons = new Map<string, string | null>();
    for (;;) {
      await sleep(1000, undefined, { signal });
      const webhooks = await this.#webhooks();
      for (const [name, id] of ids) {
        const reason = webhooks.find((webhook) => webhook.id === id)?.pausedReason ?? null;
        if (reason === (reasons.get(name) ?? null)) continue;
        reasons.set(name, reason);
        report(name, reason ? 'red' : 'green', reason ? `paused: ${reason}` : 'no longer paused');
      }
    }
  }

  async #webhooks(): Promise<Webhook[]> {
    return (await this.#call<{ items: Webhook[] }>('GET', '?limit=100')).items;
  }

  async #call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const response = await fetch(`${this.#apiUrl}/v1/webhooks${path}`, {
      method,
      headers: {
        authorization: `Bearer ${this.#token}`,
        ...(body && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
    });
    if (response.ok) return (await response.json()) as Answer;
    if (response.status === 429) return sleep(1000).then(() => this.#call(method, path, body));
    throw new OperatorError(
      `${method} /v1/webhooks${path} answered ${response.status}: ${await response.text()}`,
    );
  }
}
