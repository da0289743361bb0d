import { firstIssue } from '@mlnd/domain';
import { OperatorError } from '@mlnd/runtime';
import type { z } from 'zod';

/** An option's value, or one line that names the option. */
export function parseOption<Value>(name: string, schema: z.ZodType<Value>, given: unknown): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new OperatorError(firstIssue(parsed.error, name).message);
}
