import { randomUUID } from 'node:crypto';
import { atLeast, eventually } from './eventually.js';
import type { Installation } from './installation.js';

type Query = Record<string, string | number | boolean>;

/** One tenant, as a client of the API and as the subject of events. */
export class Tenant {
  readonly #installation;

  constructor(
    installation: Installation,
    readonly id: string,
    readonly token: string,
  ) {
    this.#installation = installation;
  }

  /** Any status is an answer. A body is sent as JSON, unless it is a string already. */
  async request(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(this.#installation.url + path, {
      method,
      headers: {
        authorization: `Bearer ${this.token}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : text,
    };
  }

  get = (path: string) => this.request('GET', path);
  post = (path: string, body?: unknown, headers = {}) => this.request('POST', path, body, headers);
  patch = (path: string, body: unknown) => this.request('PATCH', path, body);
  delete = (path: string) => this.request('DELETE', path);

  /** The body of a request that has to succeed. */
  async read(path: string) {
    const { status, text, body } = await this.get(path);
    if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${text}`);
    return body;
  }

  /** Every item of a list, newest first. */
  async list(path: string, query: Query = {}) {
    const items = [];
    let page;
    do {
      const search = new URLSearchParams({
        limit: '100',
        ...query,
        ...(page && { cursor: page.nextCursor }),
      });
      page = await this.read(`${path}?${search}`);
      items.push(...page.items);
    } while (page.hasMore);
    return items;
  }

  /** The webhook, once it is in force, with its `secret` and its `path` in the API. */
  async createWebhook(settings: { url: string } & Record<string, unknown>) {
    const { status, text, body } = await this.post('/v1/webhooks', settings);
    if (status !== 201 && status !== 202) throw new Error(`Creating a webhook answered ${status}: ${text}`);
    const path = `/v1/webhooks/${body.id ?? body.webhookId}`;
    const webhook = status === 201 ? body : await eventually(() => this.read(path));
    return { ...webhook, secret: body.secret, path };
  }

  /** A webhook's whole history, oldest first. */
  async history(webhook: { id: string }, query: Query = {}) {
    return (await this.list(`/v1/webhooks/${webhook.id}/deliveries`, query)).reverse();
  }

  /** The same, once it has at least `count` rows. */
  rows(webhook: { id: string }, count: number, query: Query = {}) {
    return atLeast(count, 'rows of history', () => this.history(webhook, query));
  }

  /** A valid `message.delivered` of this tenant with ids of its own, but for `fields`. */
  event(fields: Record<string, unknown> = {}) {
    const id = randomUUID();
    return {
      id,
      type: 'message.delivered',
      tenant_id: this.id,
      product: 'transactional',
      domain: 'mail.acme.example',
      data: { message_id: `t_${id}`, state_version: 1 },
      ...fields,
    };
  }

  /** Publishes such an event to Kafka, and gives it back. */
  async emit(fields: Record<string, unknown> = {}) {
    const event = this.event(fields);
    await this.#installation.kafka.publish(event);
    return event;
  }

  /** Publishes events in one batch of one partition, so that they are routed together and in order. */
  async emitTogether(...fields: Record<string, unknown>[]) {
    const events = fields.map((each) => this.event(each));
    await this.#installation.kafka.publish(events, { partition: 0 });
    return events;
  }
}
