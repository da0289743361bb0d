import { CATALOGUE, type EventType, type Product } from './catalogue.js';

export interface SampleOptions {
  id: string;
  tenantId: string;
  product?: Product | undefined;
  domain?: string | undefined;
}

/** A valid event of a type, as a producer would publish it. */
export function sampleEvent(type: EventType, { id, tenantId, product, domain }: SampleOptions) {
  const { products, exampleData } = CATALOGUE[type];
  return {
    id,
    type,
    tenant_id: tenantId,
    product: product ?? products[0],
    domain: domain ?? (products.length > 0 ? 'mail.acme.example' : undefined),
    data: exampleData,
  };
}
