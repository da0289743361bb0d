import { z } from 'zod';
import { EVENT_ID } from '../ids.js';
import { CATALOGUE, type EventType, INBOUND } from './catalogue.js';
import { ABSENT, attachment, inboundData, optional } from './data-schemas.js';
import { INPUT_SCHEMAS } from './input-schemas.js';

const eventId = z.string().regex(EVENT_ID);

const linkedAttachment = attachment
  .omit({ storage_key: true })
  .extend({ download_url: z.url().describe('Needs no token, and is valid for 15 minutes') });

export const sentInboundData = inboundData.extend({
  idempotency_key: z.string().describe('The same on every replay'),
  replay_of: eventId.optional().describe('On a replay, the original event_id'),
  attachments: optional(z.array(linkedAttachment)),
});

/** A mail's `data` as a tenant sees it. */
export const sentMailJsonSchema = () => jsonSchemaOf(sentInboundData);

/** What a producer may publish. */
export const inputJsonSchemaOf = (type: EventType) => jsonSchemaOf(INPUT_SCHEMAS[type]);

/** The request body that a receiver gets. */
export function bodyJsonSchemaOf(type: EventType) {
  const { products, schemaVersion, data } = CATALOGUE[type];
  return jsonSchemaOf(
    z.object({
      event_id: eventId.describe('The same on every retry and recovery'),
      event_type: z.literal(type),
      schema_version: z.literal(schemaVersion),
      occurred_at: z.string().meta({ format: 'date-time' }),
      product: products.length > 0 ? z.enum(products) : z.null(),
      domain: products.length > 0 ? z.string() : z.string().nullable(),
      test: z.literal(true).optional().describe('Only on a test event'),
      data: type === INBOUND ? sentInboundData : data,
    }),
  );
}

const takesStandIns = (field: unknown) => field instanceof z.ZodPipe && field.out instanceof z.ZodOptional;

/** Always the input's side, since `data` reaches a receiver as it was published: unknown fields, stand-ins and all. */
function jsonSchemaOf(schema: z.ZodObject): Record<string, unknown> {
  // Without `$schema` it can sit inside another document, and every draft from 7 on reads it alike.
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      if (!(zodSchema instanceof z.ZodObject)) return;
      jsonSchema.properties = Object.fromEntries(
        Object.entries(jsonSchema.properties ?? {}).map(([name, property]) => [
          name,
          takesStandIns(zodSchema.shape[name])
            ? { anyOf: [property as z.core.JSONSchema.JSONSchema, { enum: [...ABSENT] }] }
            : property,
        ]),
      );
    },
  });
  return converted;
}
