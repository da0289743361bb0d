import { z } from 'zod';

/** Words for zod's type errors that say whether the field is missing or wrong. */
export const mustBe = (what: string) => ({
  error: (issue: { input?: unknown }) => (issue.input === undefined ? 'is required' : `must be ${what}`),
});

/** Text that Postgres can store and that survives UTF-8, with its length counted in characters. */
export const text = (min: number, max: number) =>
  z
    .string(mustBe('a string'))
    .refine((value) => !value.includes('\0') && value.isWellFormed(), 'must not hold NUL or a lone surrogate')
    .refine(
      (value) => value.length >= min && (value.length <= max || hasAtMost(max, value)),
      `must be ${min} to ${max} characters long`,
    )
    .meta({ minLength: min, maxLength: max });

const hasAtMost = (max: number, value: string) => value.length <= 2 * max && Array.from(value).length <= max;

/** An event's, tenant's or message's id. */
export const identifierSchema = text(1, 200);

/** The first thing wrong with an input, as the field's path and a sentence that starts with it. */
export function firstIssue(error: z.ZodError, root: string): { field: string; message: string } {
  const [issue] = error.issues;
  const field = z.core.toDotPath(issue?.path ?? []) || root;
  return { field, message: `${field} ${issue?.message ?? 'is not valid'}` };
}
