import type { z } from 'zod';
import { isSignedBy } from '../libs/domain/src/deliveries/signature.js';
import type { EventType } from '../libs/domain/src/events/catalogue.js';
import type { sentInboundData } from '../libs/domain/src/events/json-schemas.js';
import type { DataOf, SendingProduct } from './event-data.js';

export type { EventType };

/** `data` arrives as it was published, and some producers write null for what is absent. */
type AsPublished<Value> = Value extends object
  ? { [Key in keyof Value]: AsPublished<Value[Key]> }
  : Value extends undefined
    ? undefined | null
    : Value;

type Origin<Type> = Type extends `message.${string}`
  ? { product: SendingProduct; domain: string }
  : Type extends 'inbound.received'
    ? { product: 'inbound'; domain: string }
    : { product: null; domain: string | null };

/** A request's body. Checking `event_type` narrows `data`. */
export type WebhookEvent<Type extends EventType = EventType> = Type extends EventType
  ? Origin<Type> & {
      /** The same on every retry and recovery: drop repeats by it. */
      event_id: string;
      event_type: Type;
      schema_version: number;
      occurred_at: string;
      test?: true;
      data: DataOf<Type, AsPublished<z.output<typeof sentInboundData>>>;
    }
  : never;

/**
 * Whether a request was signed with this secret within five minutes of now.
 * @param rawBody The body exactly as it arrived, before any parsing.
 * @param header The value of `X-MLND-Signature`.
 * @param secret The whole `whsec_...` string.
 */
export function verify(
  rawBody: Uint8Array | string,
  header: string | string[] | null | undefined,
  secret: string,
): boolean {
  // Anyone can sign with an empty secret, which is what an unset variable often becomes.
  if (!secret) throw new TypeError('verify needs the whsec_ secret');
  if (typeof rawBody !== 'string' && !ArrayBuffer.isView(rawBody)) {
    throw new TypeError('verify needs the raw body, as a Buffer or a string, and not parsed JSON');
  }
  return isSignedBy(secret, rawBody, header, Date.now());
}
