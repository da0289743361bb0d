import type { z } from 'zod';
import type { EventType, Product } from '../libs/domain/src/events/catalogue.js';
import type { bounceData, messageData } from '../libs/domain/src/events/data-schemas.js';

/** An event's `data`, which may hold further fields. Mail has another shape going in than coming out. */
export type DataOf<Type extends EventType, Mail> = Record<string, unknown> &
  (Type extends 'message.bounced'
    ? z.output<typeof bounceData>
    : Type extends `message.${string}`
      ? z.output<typeof messageData>
      : Type extends 'inbound.received'
        ? Mail
        : unknown);

export type SendingProduct = Exclude<Product, 'inbound'>;
