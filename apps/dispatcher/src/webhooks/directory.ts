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
import { LRUCache } from 'lru-cache';

type ById = Map<string, Webhook>;

function keepIf(isKept: boolean, webhooks: ById, webhook: Webhook): void {
  if (isKept) webhooks.set(webhook.id, webhook);
  else webhooks.delete(webhook.id);
}

/** Every webhook of the installation, folded into memory. It holds nothing of their past changes. */
@Injectable()
export class Directory {
  readonly #byId: ById = new Map();
  /** Without the deleted ones. */
  readonly #byTenant = new Map<string, ById>();
  readonly #probed: ById = new Map();
  readonly #filters = new WeakMap<Subscription, Filter>();
  readonly #commonFilters = new LRUCache<string, Filter>({ max: 1000 });

  get(webhookId: string): Webhook | undefined {
    return this.#byId.get(webhookId);
  }

  countOf(tenantId: string): number {
    return this.#byTenant.get(tenantId)?.size ?? 0;
  }

  /** The ids of the active webhooks that want an event. */
  subscribersOf(event: Routable & { tenantId: string }): string[] {
    const ids: string[] = [];
    for (const webhook of this.#byTenant.get(event.tenantId)?.values() ?? []) {
      if (isActive(webhook) && this.#wants(webhook.settings, event)) ids.push(webhook.id);
    }
    return ids;
  }

  /** The paused webhooks that have `autoResume`. */
  get probed(): ReadonlyMap<string, Webhook> {
    return this.#probed;
  }

  idsDeletedBefore(time: number): string[] {
    return [...this.#byId.values()]
      .filter(({ status }) => status.kind === 'deleted' && status.at < time)
      .map(({ id }) => id);
  }

  apply(change: Change): void {
    const webhook = applyChange(this.get(change.webhookId), change);
    if (webhook) this.#index(webhook, true);
  }

  forget(webhookId: string): void {
    const webhook = this.get(webhookId);
    if (webhook) this.#index(webhook, false);
  }

  #index(webhook: Webhook, isKnown: boolean): void {
    const { tenantId } = webhook;
    const ofTenant = this.#byTenant.get(tenantId) ?? new Map<string, Webhook>();
    keepIf(isKnown, this.#byId, webhook);
    keepIf(isKnown && wantsProbes(webhook), this.#probed, webhook);
    keepIf(isKnown && exists(webhook), ofTenant, webhook);
    if (ofTenant.size > 0) this.#byTenant.set(tenantId, ofTenant);
    else this.#byTenant.delete(tenantId);
  }

  #wants(subscription: Subscription, event: Routable): boolean {
    let filter = this.#filters.get(subscription);
    if (!filter) this.#filters.set(subscription, (filter = this.#sharedFilterOf(subscription)));
    return filter(event) === undefined;
  }

  /** Most webhooks have the same few subscriptions, and need no filter of their own. */
  #sharedFilterOf({ eventTypes, products, domainScope, domains, inboundRoutes }: Subscription): Filter {
    const subscription = { eventTypes, products, domainScope, domains, inboundRoutes };
    const key = JSON.stringify(subscription);
    let filter = this.#commonFilters.get(key);
    if (!filter) this.#commonFilters.set(key, (filter = filterOf(subscription)));
    return filter;
  }
}
