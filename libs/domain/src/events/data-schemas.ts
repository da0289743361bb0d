import { z } from 'zod';
import { identifierSchema, mustBe, text } from '../text.js';

/** How Go and Jackson write a value that is not there. */
export const ABSENT = [null, '', 0, '0001-01-01T00:00:00Z'] as const;

/** A field that may be left out, or hold one of the usual stand-ins for nothing. */
export const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (ABSENT.some((absent) => absent === value) ? undefined : value), schema.optional());

const string = z.string(mustBe('a string'));
const count = z.int(mustBe('a safe integer from 0')).min(0, 'must be a safe integer from 0');
const object = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape, mustBe('an object'));

/** A list that is read no further than its first bad item: zod would spend seconds on the faults of 300,000. */
const upToFirstFault = <Item extends z.ZodType>(list: z.ZodArray<Item>) =>
  z.preprocess((value) => {
    if (!Array.isArray(value)) return value;
    const fault = value.findIndex((item) => !list.element.safeParse(item).success);
    return fault < 0 ? value : value.slice(0, fault + 1);
  }, list);

export const anyData = object({});

export const messageData = object({
  message_id: identifierSchema,
  state_version: count.describe('Rises with each change of the message: the highest is its current state'),
});

export const bounceData = messageData.extend({
  bounce_type: string.min(1, 'must not be empty').describe('Such as hard or soft'),
  smtp_response: string.describe("What the recipient's server said"),
});

const staysInStore = (key: string) => !/^[/\\]|^[a-z][a-z\d]*:[/\\]|(^|[/\\])\.\.([/\\]|$)/i.test(key);

export const attachment = object({
  id: identifierSchema,
  filename: optional(string),
  content_type: optional(string),
  size: optional(count),
  storage_key: text(1, 1024).refine(staysInStore, 'must be a relative path that stays inside the store'),
});

export const inboundData = object({
  message_id: identifierSchema,
  to: upToFirstFault(
    z.array(text(1, 1024), mustBe('a list of addresses')).min(1, 'must hold at least one address'),
  ).describe('The envelope recipients'),
  from: optional(string),
  subject: optional(string),
  text: optional(string),
  html: optional(string),
  idempotency_key: optional(string).describe('The same on every replay. By default, message_id'),
  attachments: optional(upToFirstFault(z.array(attachment, mustBe('a list')))),
});
