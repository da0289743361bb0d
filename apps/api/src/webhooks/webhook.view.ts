import { isActive, isoTime, PRODUCTS, type Webhook } from '@mlnd/domain';
import { z } from 'zod';
import { timestamp } from '../http/fields.js';
import { pageSchema } from '../lists/paging.js';

export const webhookSchema = z
  .object({
    id: z.string(),
    url: z.string(),
    description: z.string(),
    eventTypes: z.array(z.string()),
    products: z.array(z.enum(PRODUCTS)),
    domainScope: z.enum(['all', 'selected']),
    domains: z.array(z.string()),
    inboundRoutes: z.array(z.string()),
    pauseThreshold: z.int(),
    autoResume: z.boolean(),
    headerNames: z.array(z.string()),
    rateLimit: z.int().nullable(),
    maxConcurrency: z.int(),
    isActive: z.boolean().describe('False while it is paused or disabled'),
    consecutiveFailures: z.int(),
    pausedAt: timestamp.nullable().describe('Null unless failures paused it'),
    pausedReason: z.string().nullable(),
    lastRecoveryId: z.string().nullable().describe('Its latest recovery, which may be running'),
    createdAt: timestamp,
    updatedAt: timestamp,
  })
  .meta({ id: 'Webhook' });
export type WebhookView = z.output<typeof webhookSchema>;

export const webhookPageSchema = pageSchema('WebhookPage', webhookSchema);

export const secretSchema = z
  .object({ secret: z.string().describe('Signs every request. It is never shown again') })
  .meta({ id: 'Secret' });
export type SecretView = z.output<typeof secretSchema>;

export const createdWebhookSchema = webhookSchema.extend(secretSchema.shape).meta({ id: 'CreatedWebhook' });

export const resumedWebhookSchema = webhookSchema
  .extend({ recoveryId: z.string().optional().describe('The recovery that `recover` started') })
  .meta({ id: 'ResumedWebhook' });
export type ResumedWebhook = z.output<typeof resumedWebhookSchema>;

export function viewOfWebhook(webhook: Webhook): WebhookView {
  const { settings, status } = webhook;
  const pause = status.kind === 'paused' ? status : undefined;
  return {
    id: webhook.id,
    url: settings.url,
    description: settings.description,
    eventTypes: settings.eventTypes,
    products: settings.products,
    domainScope: settings.domainScope,
    domains: settings.domains,
    inboundRoutes: settings.inboundRoutes,
    pauseThreshold: settings.pauseThreshold,
    autoResume: settings.autoResume,
    headerNames: settings.headers.map(({ name }) => name),
    rateLimit: settings.rateLimit,
    maxConcurrency: settings.maxConcurrency,
    isActive: isActive(webhook),
    consecutiveFailures: webhook.consecutiveFailures,
    pausedAt: pause ? isoTime(pause.at) : null,
    pausedReason: pause?.reason ?? null,
    lastRecoveryId: webhook.recovery?.id ?? null,
    createdAt: isoTime(webhook.createdAt),
    updatedAt: isoTime(webhook.updatedAt),
  };
}
