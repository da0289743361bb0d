import { z } from 'zod';
import { mustBe } from '../text.js';
import { anyData, bounceData, inboundData, messageData } from './data-schemas.js';

export const PRODUCTS = ['transactional', 'marketing', 'inbound'] as const;
export type Product = (typeof PRODUCTS)[number];

export interface CatalogueEntry {
  description: string;
  schemaVersion: number;
  /** Whether it is sent without being named in `MLND_ENABLE_EVENT_TYPES`. */
  standard: boolean;
  /** The products that such an event may belong to. With any, it also has a domain. */
  products: readonly Product[];
  data: z.ZodObject;
  exampleData: Record<string, unknown>;
}

const message = (description: string, more: Partial<CatalogueEntry> = {}): CatalogueEntry => ({
  description,
  schemaVersion: 1,
  standard: true,
  products: ['transactional', 'marketing'],
  data: messageData,
  ...more,
  exampleData: {
    message_id: 't_a1b2c3d4e5f6',
    state_version: 2,
    recipient: 'kim@example.org',
    ...more.exampleData,
  },
});

const account = (description: string, exampleData: Record<string, unknown>): CatalogueEntry => ({
  description,
  schemaVersion: 1,
  standard: false,
  products: [],
  data: anyData,
  exampleData,
});

export const CATALOGUE = {
  'message.delivered': message("The recipient's server accepted the message. It can still bounce later."),
  'message.deferred': message('Delivery is delayed, and the platform keeps trying.'),
  'message.bounced': message("The recipient's server refused the message.", {
    data: bounceData,
    exampleData: { state_version: 3, bounce_type: 'hard', smtp_response: '550 5.1.1 no such user' },
  }),
  'message.failed': message('It failed for an internal or policy reason. The recipient is not suppressed.'),
  'message.complained': message('The recipient reported it as spam, through a feedback loop.'),
  'message.outcome_unknown': message('It may not have reached the delivery queue. A final event may follow.'),
  'message.retried': message('You resent a bounced or failed message.'),
  'inbound.received': {
    description: 'Mail arrived on one of your domains and matched a route.',
    schemaVersion: 1,
    standard: true,
    products: ['inbound'],
    data: inboundData,
    exampleData: {
      message_id: 'i_d4e5f6a1b2c3',
      to: ['support@mail.acme.example'],
      from: 'kim@example.org',
      subject: 'Where is my order?',
      text: 'It was due on Monday.',
      attachments: [],
    },
  },
  'message.sent': message('The message left the platform.', { standard: false }),
  'message.opened': message('The recipient opened the message.', { standard: false }),
  'message.clicked': message('The recipient followed a link in the message.', { standard: false }),
  'suppression.added': account('An address joined your suppression list.', { recipient: 'kim@example.org' }),
  'suppression.removed': account('An address left your suppression list.', { recipient: 'kim@example.org' }),
  'account.suspended': account('Your account may no longer send.', { reason: 'bounce_rate' }),
  'account.reactivated': account('Your account may send again.', {}),
} satisfies Record<string, CatalogueEntry>;

export type EventType = keyof typeof CATALOGUE;
export const EVENT_TYPES = Object.keys(CATALOGUE) as EventType[];
export const INBOUND = 'inbound.received' satisfies EventType;

export const eventTypeSchema = z.enum(EVENT_TYPES, mustBe('an event type in the catalogue'));

/** A pattern is a type, a family such as `message.*`, or `*`. */
export const typesMatching = (patterns: readonly string[]) =>
  EVENT_TYPES.filter((type) =>
    patterns.some((pattern) => [type, type.replace(/\..*/, '.*'), '*'].includes(pattern)),
  );

export const eventTypePatternSchema = z
  .string(mustBe('a string'))
  .refine(
    (pattern) => typesMatching([pattern]).length > 0,
    'must be an event type in the catalogue, a family such as message.*, or *',
  );

export type AvailableTypes = ReadonlySet<EventType>;

/** The types that this installation sends. */
export const availableTypes = (enabled: readonly string[]): AvailableTypes =>
  new Set([...EVENT_TYPES.filter((type) => CATALOGUE[type].standard), ...typesMatching(enabled)]);
