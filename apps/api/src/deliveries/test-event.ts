import {
  type AvailableTypes,
  domainNameSchema,
  type Event,
  eventTypeSchema,
  filterOf,
  isActive,
  PRODUCTS,
  readTestEvent,
  type Webhook,
} from '@mlnd/domain';
import { z } from 'zod';
import { testOutcomeSchema } from '../commands/command.schemas.js';
import { bodySchema, oneOf } from '../http/fields.js';
import { invalid, Problem } from '../http/problem.js';

export const testRequestSchema = bodySchema({
  eventType: eventTypeSchema,
  product: oneOf(PRODUCTS),
  domain: domainNameSchema,
})
  .partial()
  .meta({ id: 'TestRequest', description: 'For what is left out, something that the webhook subscribes to' });
export type TestRequest = z.output<typeof testRequestSchema>;

export const testResultSchema = testOutcomeSchema
  .extend({
    wouldReceive: z.boolean().describe('Whether a real event like this one would be sent now'),
    reason: z.string().nullable().describe('Why it would not'),
  })
  .meta({ id: 'TestResult' });
export type TestResult = z.output<typeof testResultSchema>;

export function testEventFor(
  webhook: Webhook,
  request: TestRequest,
  available: AvailableTypes,
  now: number,
): Event {
  const reading = readTestEvent(webhook, request, available, now);
  if (reading.kind === 'unavailable')
    throw invalid('eventType', `is ${reading.type}, which is not available`);
  if (reading.kind === 'invalid') throw new Problem(400, reading.message, { field: reading.field });
  return reading.event;
}

export function prospectsOf(webhook: Webhook, event: Event): Pick<TestResult, 'wouldReceive' | 'reason'> {
  if (!isActive(webhook)) return { wouldReceive: false, reason: `The webhook is ${webhook.status.kind}` };
  // The sample's recipient is ours, not the tenant's choice, so it says nothing about `inboundRoutes`.
  const filter = filterOf(webhook.settings)({ ...event, recipients: null });
  if (!filter) return { wouldReceive: true, reason: null };
  const value = filter === 'eventTypes' ? event.type : filter === 'products' ? event.product : event.domain;
  return { wouldReceive: false, reason: `The webhook's ${filter} do not include ${value}` };
}
