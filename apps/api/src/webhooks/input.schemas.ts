import {
  DEFAULT_SETTINGS,
  domainNameSchema,
  EVENT_TYPES,
  eventTypePatternSchema,
  MAX_HEADERS,
  mustBe,
  PRODUCTS,
  text,
} from '@mlnd/domain';
import { z } from 'zod';
import { bodySchema, flag, oneOf, setOf, wholeNumber } from '../http/fields.js';
import { headersSchema, headerValueSchema } from './headers.schema.js';

const MAX_PAUSE_THRESHOLD = 2 ** 31 - 1;

const inboundRoute = text(1, 320).regex(
  /^(?=.*[*@])[^\s@](\S*[^\s@])?$/,
  'can match no address: it must look like help@acme.example, ticket+*@acme.example or *',
);

const families = new Set(EVENT_TYPES.map((type) => type.replace(/\..*/, '.*')));
const eventTypePattern = eventTypePatternSchema.meta({
  pattern: `^(${['*', ...families, ...EVENT_TYPES].join('|').replaceAll(/[.*]/g, '\\$&')})$`,
});

const settings = bodySchema({
  // A URL parser drops tabs and line breaks, so we would call another address than the one shown.
  url: text(1, 2048)
    .refine((url) => !/\p{Cc}/u.test(url), 'must not hold control characters')
    .meta({
      description: 'HTTPS, on port 443 of a public address',
      examples: ['https://acme.example/hooks'],
    }),
  description: text(0, 1000)
    .nullable()
    .transform((description) => description ?? ''),
  eventTypes: setOf(eventTypePattern, 1, 100).describe(
    'Available types, families such as `message.*`, or `*`, which is the default',
  ),
  products: setOf(oneOf(PRODUCTS), 1, 100).describe('By default, all'),
  domainScope: oneOf(['all', 'selected']).describe('On create, `selected` if `domains` is given, else `all`'),
  domains: setOf(domainNameSchema, 0, 1000).describe('Used while `domainScope` is `selected`'),
  inboundRoutes: setOf(inboundRoute, 1, 100).describe(
    'Patterns such as `ticket+*@acme.example`, for the recipients of inbound mail. By default, `*`',
  ),
  pauseThreshold: z
    .int(mustBe('a whole number'))
    .max(MAX_PAUSE_THRESHOLD, `must be at most ${MAX_PAUSE_THRESHOLD}`)
    .nullable()
    .transform((count) => (count !== null && count > 0 ? count : DEFAULT_SETTINGS.pauseThreshold))
    .describe('How many failed attempts in a row pause it: 10, unless this is above 0'),
  autoResume: flag.describe('Whether a pause ends by itself once a test event gets through'),
  rateLimit: wholeNumber(1, 1_000_000).nullable().describe('Attempts a second, or null for no limit'),
  maxConcurrency: wholeNumber(1, 10_000).describe('Requests in flight at once. By default, 64'),
}).partial();

const secret = z
  .string(mustBe('a string'))
  .regex(/^whsec_[\w-]{32,128}$/, 'must be whsec_ and then 32 to 128 letters, digits, dashes or underscores')
  .optional()
  .describe('A secret of your own, so that your receiver can be ready first');

export const newWebhookSchema = settings
  .extend({
    url: settings.shape.url.unwrap(),
    headers: headersSchema(headerValueSchema).optional().describe('Sent with each request, and never shown'),
    secret,
  })
  .meta({ id: 'NewWebhook' });
export type NewWebhook = z.output<typeof newWebhookSchema>;

const ignored = z.unknown().optional().describe('Ignored, so that what was read can be sent back');

export const webhookPatchSchema = settings
  .extend({
    // One request may remove all of the old headers and set as many new ones.
    headers: headersSchema(headerValueSchema.nullable(), 2 * MAX_HEADERS)
      .optional()
      .describe('Merged by name; null removes one'),
    isActive: flag.optional().describe('True resumes it; false disables it, without a notification'),
    id: ignored,
    headerNames: ignored,
    consecutiveFailures: ignored,
    pausedAt: ignored,
    pausedReason: ignored,
    lastRecoveryId: ignored,
    recoveryId: ignored,
    createdAt: ignored,
    updatedAt: ignored,
  })
  .meta({ id: 'WebhookPatch' });
export type WebhookPatch = z.output<typeof webhookPatchSchema>;

/** The plain settings among a request's fields. */
export const settingsIn = (request: NewWebhook | WebhookPatch): z.output<typeof settings> =>
  Object.fromEntries(Object.entries(request).filter(([name]) => name in settings.shape));

export const rotationSchema = bodySchema({ secret }).meta({ id: 'Rotation' });
export type Rotation = z.output<typeof rotationSchema>;

export const resumptionSchema = bodySchema({
  recover: flag.optional().describe('Also sends every event that failed or was missed'),
}).meta({ id: 'Resumption' });
export type Resumption = z.output<typeof resumptionSchema>;
