import { EVENT_TYPES, identifierSchema, PRODUCTS } from '@mlnd/domain';
import { Param } from '@nestjs/common';
import { z } from 'zod';
import { timestamp } from '../http/fields.js';
import { latestAttemptsSchema } from './latest-attempts.js';

export const MAX_MESSAGE_EVENTS = 100;
export const MAX_SHOWN_BYTES = 16 * 1024;

export const MessageId = () => Param('messageId', { schema: identifierSchema });

const messageEventSchema = z
  .object({
    id: z.string().describe("The producer's `id`"),
    type: z.enum(EVENT_TYPES),
    stateVersion: z.int(),
    product: z.enum(PRODUCTS),
    domain: z.string(),
    occurredAt: timestamp,
    publishedAt: timestamp,
    data: z
      .record(z.string(), z.unknown())
      .nullable()
      .describe('As published. Null for an event over 16 KiB'),
    deliveries: latestAttemptsSchema,
  })
  .meta({ id: 'MessageEvent' });

export const messageSchema = z
  .object({
    messageId: z.string(),
    status: z.string().describe('The type of its current event, after the dot: `delivered`, `bounced`...'),
    stateVersion: z.int(),
    events: z.array(messageEventSchema).describe('Highest version first, so the current one leads'),
    hasMoreEvents: z.boolean().describe(`Whether it has more than the ${MAX_MESSAGE_EVENTS} shown`),
  })
  .meta({ id: 'Message' });
