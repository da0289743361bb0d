import type { z } from 'zod';
import { availableTypes, type EventType } from '../libs/domain/src/events/catalogue.js';
import type { inboundData } from '../libs/domain/src/events/data-schemas.js';
import { readEvent } from '../libs/domain/src/events/read-event.js';
import type { DataOf, SendingProduct } from './event-data.js';

export { EVENT_TYPES, type EventType } from '../libs/domain/src/events/catalogue.js';
export { INPUT_SCHEMAS } from '../libs/domain/src/events/input-schemas.js';
export { inputJsonSchemaOf } from '../libs/domain/src/events/json-schemas.js';

type Origin<Type> = Type extends `message.${string}`
  ? { product: SendingProduct; domain: string }
  : Type extends 'inbound.received'
    ? { product?: 'inbound'; domain: string }
    : { product?: never; domain?: string };

/** What a producer publishes. */
export type InputEvent<Type extends EventType = EventType> = Type extends EventType
  ? Origin<Type> & {
      /** Unique within the tenant. */
      id: string;
      type: Type;
      tenant_id: string;
      /** RFC 3339. By default, the record's timestamp. */
      occurred_at?: string;
      schema_version?: number;
      data: DataOf<Type, z.output<typeof inboundData>>;
    }
  : never;

const EVERY_TYPE = availableTypes(['*']);

/**
 * Why an event would become a dead letter, or nothing if it is valid. Publish the event itself, never what one of
 * `INPUT_SCHEMAS` makes of it: parsing drops the fields that the schema does not know.
 */
export function problemWith(event: unknown): string | undefined {
  const reading = readEvent(Buffer.from(JSON.stringify(event) ?? ''), Date.now(), EVERY_TYPE);
  return reading.kind === 'invalid' ? reading.message : undefined;
}
