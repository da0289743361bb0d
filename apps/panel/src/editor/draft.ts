import { PRODUCTS, type Product, type Schemas, type Webhook } from '../api/types.js';

export interface HeaderRow {
  name: string;
  value: string;
  /** The webhook has it, with a value that cannot be read. Left empty, it keeps that value. */
  isStored: boolean;
}

export const NEW_DRAFT = {
  url: '',
  description: '',
  eventTypes: ['*'],
  products: [...PRODUCTS] as Product[],
  domainScope: 'all' as Webhook['domainScope'],
  domains: '',
  inboundRoutes: '*',
  pauseThreshold: '10',
  autoResume: false,
  rateLimit: '',
  maxConcurrency: '64',
  headers: [] as HeaderRow[],
  secret: '',
};

/** A webhook as the form holds it. */
export type Draft = typeof NEW_DRAFT;

/** What each part of the form is given. */
export interface Editing {
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
  errorOf: (field: keyof Draft) => string | undefined;
}

export const draftOf = (webhook: Webhook): Draft => ({
  ...NEW_DRAFT,
  ...webhook,
  domains: webhook.domains.join('\n'),
  inboundRoutes: webhook.inboundRoutes.join('\n'),
  pauseThreshold: String(webhook.pauseThreshold),
  rateLimit: String(webhook.rateLimit ?? ''),
  maxConcurrency: String(webhook.maxConcurrency),
  headers: webhook.headerNames.map((name) => ({ name, value: '', isStored: true })),
});

const settingsOf = (draft: Draft) => ({
  url: draft.url.trim(),
  description: draft.description,
  eventTypes: draft.eventTypes,
  products: draft.products,
  domainScope: draft.domainScope,
  domains: draft.domains.match(/[^\s,]+/g) ?? [],
  inboundRoutes: draft.inboundRoutes.match(/\S+/g) ?? [],
  pauseThreshold: Number(draft.pauseThreshold),
  autoResume: draft.autoResume,
  rateLimit: draft.rateLimit === '' ? null : Number(draft.rateLimit),
  maxConcurrency: Number(draft.maxConcurrency),
});

const typedHeaders = ({ headers }: Draft) =>
  headers
    .filter(({ name, value, isStored }) => value || (name && !isStored))
    .map(({ name, value }) => [name.trim(), value] as const);

export const creationOf = (draft: Draft): Schemas['NewWebhook'] => ({
  ...settingsOf(draft),
  headers: Object.fromEntries(typedHeaders(draft)),
  secret: draft.secret.trim() || undefined,
});

/** Only what was edited, so that a colleague's change to another field stands. */
export function patchOf(before: Draft, after: Draft): Schemas['WebhookPatch'] {
  const old: Record<string, unknown> = settingsOf(before);
  const changed = Object.entries(settingsOf(after)).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name]),
  );
  const kept = new Set(after.headers.map(({ name }) => name.trim().toLowerCase()));
  const removed = before.headers
    .filter(({ name }) => !kept.has(name.toLowerCase()))
    .map(({ name }) => [name, null] as const);
  return {
    ...Object.fromEntries(changed),
    headers: Object.fromEntries([...removed, ...typedHeaders(after)]),
  };
}
