import {
  applyChange,
  type Change,
  exists,
  type Filter,
  filterOf,
  isActive,
  type Routable,
  type Subscription,
  wantsProbes,
  type Webhook,
} from '@mlnd/domain';
import { Injectable } from '@nestjs/common';

interface Entry {
  webhook: Webhook;
  /** The keys of its records in the `webhooks` topic, oldest first, for their tombstones. */
  keys: Set<string>;
}

/** Every webhook of the installation, folded into memory. */
@Injectable()
export class Directory {
  readonly #byId = new Map<string, Entry>();
  /** Without the deleted ones. */
  readonly #byTenant = new Map<string, Entry[]>();
  readonly #probed = new Map<string, Webhook>();
  readonly #filters = new WeakMap<Subscription, Filter>();

  get(webhookId: string): Webhook | undefined {
    return this.#byId.get(webhookId)?.webhook;
  }

  countOf(tenantId: string): number {
    return this.#byTenant.get(tenantId)?.length ?? 0;
  }

  /** The ids of the active webhooks that want an event. */
  subscribersOf(event: Routable & { tenantId: string }): string[] {
    const ids: string[] = [];
    for (const { webhook } of this.#byTenant.get(event.tenantId) ?? []) {
      if (isActive(webhook) && !this.#filterOf(webhook.settings)(event)) ids.push(webhook.id);
    }
    return ids;
  }

  /** The paused webhooks that have `autoResume`. */
  get probed(): ReadonlyMap<string, Webhook> {
    return this.#probed;
  }

  deletedBefore(time: number): Entry[] {
    return [...this.#byId.values()].filter(
      ({ webhook: { status } }) => status.kind === 'deleted' && status.at < time,
    );
  }

  /** `key` is given for a record read from the topic. */
  apply(change: Change, key?: string | null): void {
    let entry = this.#byId.get(change.webhookId);
    const before = entry?.webhook;
    const webhook = applyChange(before, change);
    if (!webhook) return;

    if (entry) entry.webhook = webhook;
    else this.#byId.set(webhook.id, (entry = { webhook, keys: new Set() }));
    if (key) entry.keys.add(key);
    if (exists(before) !== exists(webhook)) this.#list(entry, exists(webhook));
    if (wantsProbes(webhook)) this.#probed.set(webhook.id, webhook);
    else this.#probed.delete(webhook.id);
  }

  forget(webhookId: string): void {
    const entry = this.#byId.get(webhookId);
    if (entry) this.#list(entry, false);
    this.#byId.delete(webhookId);
  }

  #list(entry: Entry, listed: boolean): void {
    const { tenantId } = entry.webhook;
    const others = this.#byTenant.get(tenantId)?.filter((each) => each !== entry) ?? [];
    if (listed || others.length > 0) this.#byTenant.set(tenantId, listed ? [...others, entry] : others);
    else this.#byTenant.delete(tenantId);
  }

  #filterOf(subscription: Subscription): Filter {
    let filter = this.#filters.get(subscription);
    if (!filter) this.#filters.set(subscription, (filter = filterOf(subscription)));
    return filter;
  }
}
