import { MAX_HEADERS, mustBe } from '@mlnd/domain';
import { z } from 'zod';

const NAME = /^[\w!#$%&'*+.^`|~-]{1,128}$/;

/** Those that we set, that describe the body we send, or that belong to one connection. */
const RESERVED =
  /^(x-mlnd-.*|user-agent|host|content-(type|length|encoding)|expect|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|http2-settings)$/i;

const nameSchema = z
  .string()
  .regex(NAME, 'must be a header name of at most 128 characters, such as X-Api-Key')
  .refine((name) => !RESERVED.test(name), 'is set by us or belongs to the connection');

export const headerValueSchema = z
  .string(mustBe('a string'))
  .max(4096, 'must be at most 4096 characters long')
  .regex(/^[\t -~]*$/, 'must be printable ASCII, with no line break');

export const headersSchema = <Value extends z.ZodType>(value: Value, maxEntries = MAX_HEADERS) =>
  z
    .record(nameSchema, value, {
      error: (issue) =>
        issue.code === 'invalid_key' ? issue.issues[0]?.message : 'must be an object of names and values',
    })
    .refine((headers) => Object.keys(headers).length <= maxEntries, `may have at most ${maxEntries} entries`)
    .refine((headers) => {
      const names = Object.keys(headers);
      return new Set(names.map((name) => name.toLowerCase())).size === names.length;
    }, 'must not hold one name in two spellings')
    .meta({ maxProperties: maxEntries });
