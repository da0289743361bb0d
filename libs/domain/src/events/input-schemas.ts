import { z } from 'zod';
import { identifierSchema, mustBe } from '../text.js';
import { instantSchema } from '../time.js';
import { CATALOGUE, EVENT_TYPES, type EventType } from './catalogue.js';
import { optional } from './data-schemas.js';
import { domainNameSchema } from './domain-name.js';

function inputSchemaOf(type: EventType) {
  const { products, schemaVersion, data } = CATALOGUE[type];
  const product = z.enum(products, mustBe(products.join(' or ') || `left out of ${type}`));
  return z.object({
    id: identifierSchema.describe('Unique within the tenant'),
    type: z.literal(type),
    tenant_id: identifierSchema,
    product: products.length > 1 ? product : optional(product),
    domain: products.length > 0 ? domainNameSchema : optional(domainNameSchema),
    occurred_at: optional(instantSchema).describe("By default, the record's timestamp"),
    schema_version: optional(z.literal(schemaVersion, mustBe(`${schemaVersion} for ${type}`))),
    data,
  });
}

/** What a producer may publish, by type. */
export const INPUT_SCHEMAS = Object.fromEntries(
  EVENT_TYPES.map((type) => [type, inputSchemaOf(type)]),
) as Record<EventType, ReturnType<typeof inputSchemaOf>>;
