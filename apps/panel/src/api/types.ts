import type { components } from './generated.js';

export type Schemas = components['schemas'];

export type Webhook = Schemas['Webhook'];
export type Attempt = Schemas['Attempt'];
export type Outcome = Attempt['outcome'];
export type EventType = Schemas['EventType'];
export type Product = Webhook['products'][number];
export type Stats = Schemas['Stats'];

export const PRODUCTS = ['transactional', 'marketing', 'inbound'] as const satisfies Product[];
