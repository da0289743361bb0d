import type { Product } from '../events/catalogue.js';

/** Text under a master key. Only the dispatcher opens a webhook's. */
export type Sealed = string & { readonly sealed: unique symbol };

export interface SealedHeader {
  name: string;
  value: Sealed;
}

/** Which events a webhook wants. All of the filters must match. */
export interface Subscription {
  eventTypes: string[];
  products: Product[];
  domainScope: 'all' | 'selected';
  domains: string[];
  inboundRoutes: string[];
}

/** All that a tenant chooses about a webhook. */
export interface WebhookSettings extends Subscription {
  url: string;
  description: string;
  pauseThreshold: number;
  autoResume: boolean;
  headers: SealedHeader[];
  /** Attempts a second. */
  rateLimit: number | null;
  maxConcurrency: number;
}

/** Each field replaces the old one, but headers merge by name, and a null value removes one. */
export interface SettingsChanges extends Partial<Omit<WebhookSettings, 'headers'>> {
  headers?: { name: string; value: Sealed | null }[];
}

export const MAX_WEBHOOKS_PER_TENANT = 100;
export const MAX_HEADERS = 20;

export const DEFAULT_SETTINGS: Omit<WebhookSettings, 'url'> = {
  description: '',
  eventTypes: ['*'],
  products: ['transactional', 'marketing', 'inbound'],
  domainScope: 'all',
  domains: [],
  inboundRoutes: ['*'],
  pauseThreshold: 10,
  autoResume: false,
  headers: [],
  rateLimit: null,
  maxConcurrency: 64,
};

export function withChanges(
  settings: WebhookSettings,
  { headers = [], ...replaced }: SettingsChanges,
): WebhookSettings {
  const byName = new Map(settings.headers.map((header) => [header.name.toLowerCase(), header]));
  for (const { name, value } of headers) {
    if (value === null) byName.delete(name.toLowerCase());
    else byName.set(name.toLowerCase(), { name, value });
  }
  return { ...settings, ...replaced, headers: [...byName.values()] };
}
