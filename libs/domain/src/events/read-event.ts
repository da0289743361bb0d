import { z } from 'zod';
import { digest } from '../ids.js';
import { withMember } from '../json/edit.js';
import { memberNamed, membersOfRoot } from '../json/spans.js';
import { firstIssue, mustBe } from '../text.js';
import { hasFourDigitYear } from '../time.js';
import {
  type AvailableTypes,
  CATALOGUE,
  type EventType,
  eventTypeSchema,
  INBOUND,
  type Product,
} from './catalogue.js';
import { INPUT_SCHEMAS } from './input-schemas.js';
import { type MailHeading, type MailSummary, summaryOf } from './mail-summary.js';

export const MAX_EVENT_BYTES = 1024 * 1024;
const MAX_EVENT_DEPTH = 100;

export interface Event {
  id: string;
  tenantId: string;
  type: EventType;
  product: Product | null;
  domain: string | null;
  occurredAt: number;
  messageId: string | null;
  stateVersion: number | null;
  /** The envelope recipients of inbound mail; otherwise null. */
  recipients: string[] | null;
  mail: MailSummary | null;
  /** The producer's bytes. They may be a view into the record. */
  data: Buffer;
}

export type Reading =
  | { kind: 'event'; event: Event }
  | { kind: 'unavailable'; type: EventType }
  | { kind: 'invalid'; field: string; message: string };

/** The fields of `data` that we act on. A type's schema has checked those that the type has. */
interface KnownData extends MailHeading {
  message_id?: string;
  state_version?: number;
  to?: string[];
  idempotency_key?: string;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });
const typed = z.object({ type: eventTypeSchema }, mustBe('a JSON object'));

const invalid = (message: string): Reading => ({
  kind: 'invalid',
  field: 'event',
  message: `event ${message}`,
});

/** Judges one record of the `events` topic. */
export function readEvent(bytes: Buffer | null, timestamp: number, available: AvailableTypes): Reading {
  if (!bytes?.length) return invalid('is empty');
  if (bytes.length > MAX_EVENT_BYTES)
    return invalid(`is ${bytes.length} bytes, over the size limit of 1 MiB`);
  if (!hasFourDigitYear(timestamp)) return invalid('has a record timestamp that is not in milliseconds');

  let document: unknown;
  try {
    document = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    return invalid(
      error instanceof SyntaxError ? `is not valid JSON: ${error.message}` : 'is not valid UTF-8',
    );
  }

  const head = typed.safeParse(document);
  if (!head.success) return { kind: 'invalid', ...firstIssue(head.error, 'event') };
  const { type } = head.data;
  if (!available.has(type)) return { kind: 'unavailable', type };

  const members = membersOfRoot(bytes);
  if (members.some(({ depth }) => depth >= MAX_EVENT_DEPTH)) {
    return invalid(`is nested more than ${MAX_EVENT_DEPTH} levels deep`);
  }

  const parsed = INPUT_SCHEMAS[type].safeParse(document);
  if (!parsed.success) return { kind: 'invalid', ...firstIssue(parsed.error, 'event') };
  const input = parsed.data;
  const known: KnownData = input.data;
  const span = memberNamed(bytes, members, 'data');
  const data = bytes.subarray(span?.start, span?.end);
  const lacksKey = type === INBOUND && known.idempotency_key === undefined;

  return {
    kind: 'event',
    event: {
      id: input.id,
      tenantId: input.tenant_id,
      type,
      product: input.product ?? CATALOGUE[type].products[0] ?? null,
      domain: input.domain ?? null,
      occurredAt: input.occurred_at ?? timestamp,
      messageId: known.message_id ?? null,
      stateVersion: known.state_version ?? null,
      recipients: known.to ?? null,
      mail: type === INBOUND ? summaryOf(known) : null,
      data: lacksKey ? withMember(data, 0, 'idempotency_key', known.message_id) : data,
    },
  };
}

/** What makes two records the same event. A mail is one event, whatever id it was published under. */
export const keyOfEvent = ({
  tenantId,
  type,
  id,
  messageId,
}: Pick<Event, 'tenantId' | 'type' | 'id' | 'messageId'>) =>
  type === INBOUND ? digest(32, tenantId, 'mail', messageId ?? '') : digest(32, tenantId, 'event', id);
