import {
  type AvailableTypes,
  bodyJsonSchemaOf,
  bodyOf,
  CATALOGUE,
  EVENT_TYPES,
  eventIdOf,
  type EventType,
  inputJsonSchemaOf,
  keyOfEvent,
  payloadOf,
  readEvent,
  sampleEvent,
} from '@mlnd/domain';
import { z } from 'zod';

const SAMPLE_WEBHOOK = 'wh_5d41402abc4b2a76b9719d91';
const SAMPLE_TIME = Date.parse('2027-01-02T10:00:00Z');

const jsonObject = z.record(z.string(), z.unknown());

const eventTypeSchema = z
  .object({
    type: z.enum(EVENT_TYPES),
    available: z.boolean().describe('Whether events of this type are sent'),
    schemaVersion: z.int(),
    description: z.string(),
    schema: jsonObject.describe('The JSON Schema of the request body that a receiver gets'),
    example: jsonObject.describe('Such a body'),
    inputSchema: jsonObject.describe('The JSON Schema of the event that a producer publishes'),
    inputExample: jsonObject.describe('The event that gives `example`'),
  })
  .meta({ id: 'EventType' });

export const catalogueSchema = z
  .object({ items: z.array(eventTypeSchema), nextCursor: z.null(), hasMore: z.literal(false) })
  .meta({ id: 'Catalogue', description: 'Always one page' });
export type Catalogue = z.output<typeof catalogueSchema>;

/** Made as a real delivery is, so that the two cannot drift apart. */
function examplesOf(type: EventType) {
  const inputExample = sampleEvent(type, { id: '9f1c2e', tenantId: 'acme' });
  const reading = readEvent(Buffer.from(JSON.stringify(inputExample)), SAMPLE_TIME, new Set([type]));
  if (reading.kind !== 'event') throw new Error(`The sample of ${type} is not a valid event`);
  const body = bodyOf(eventIdOf(keyOfEvent(reading.event), SAMPLE_WEBHOOK), payloadOf(reading.event));
  return { example: JSON.parse(body.toString()) as Record<string, unknown>, inputExample };
}

export const catalogueOf = (available: AvailableTypes): Catalogue => ({
  items: EVENT_TYPES.map((type) => ({
    type,
    available: available.has(type),
    schemaVersion: CATALOGUE[type].schemaVersion,
    description: CATALOGUE[type].description,
    schema: bodyJsonSchemaOf(type),
    inputSchema: inputJsonSchemaOf(type),
    ...examplesOf(type),
  })),
  nextCursor: null,
  hasMore: false,
});
