import { firstIssue } from '@mlnd/domain';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { z } from 'zod';
import { invalid, notFound, Problem } from './problem.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Parses each argument that has a `schema`. A body without one stays the bytes that were sent. */
export class ValidationPipe implements PipeTransform {
  transform(value: unknown, { type, data: name, schema }: ArgumentMetadata): unknown {
    if (!(schema instanceof z.ZodType)) return value;
    if (type !== 'param') return validated(schema, type === 'body' ? jsonOf(value) : value, type);

    const parsed = schema.safeParse(value);
    if (!parsed.success) throw notFound(`such ${name}`);
    return parsed.data;
  }
}

/** `root` names the input itself, for a fault that lies in none of its fields. */
export function validated<Output>(schema: z.ZodType<Output>, input: unknown, root: string): Output {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;

  // A misspelt field is the cause of the missing one, so it is named first.
  const unknown = parsed.error.issues.find((issue) => issue.code === 'unrecognized_keys');
  if (unknown) throw invalid([...unknown.path, unknown.keys[0]].join('.'), 'is not a known field');
  const { field, message } = firstIssue(parsed.error, root);
  throw new Problem(400, message, { field });
}

export function jsonOf(body: unknown): unknown {
  if (!Buffer.isBuffer(body) || body.length === 0) return undefined;
  try {
    return JSON.parse(utf8.decode(body));
  } catch (error) {
    // Without the parser's message, which would quote a secret back.
    throw invalid('body', error instanceof SyntaxError ? 'is not valid JSON' : 'is not valid UTF-8');
  }
}
