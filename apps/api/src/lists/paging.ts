import { z } from 'zod';
import { spelled, wholeNumber } from '../http/fields.js';

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
  hasMore: boolean;
}

export const pageSchema = (id: string, item: z.ZodType) =>
  z
    .object({
      items: z.array(item).describe('Newest first'),
      nextCursor: z.string().nullable().describe('Null after the last page'),
      hasMore: z.boolean(),
    })
    .meta({ id });

const DEFAULT_LIMIT = 20;
const NOT_OURS = "must be the nextCursor of one of this list's pages";

function decode(cursor: string): unknown {
  try {
    return JSON.parse(Buffer.from(cursor, 'base64url').toString());
  } catch {
    return undefined;
  }
}

/**
 * A list's `limit` and `cursor`. A cursor is the sort key of the last row shown, so inserts cannot move it.
 * It needs no signature: whatever key it holds, the query stays within the caller's own rows.
 */
export const pagingFields = <Key>(key: z.ZodType<Key>) => ({
  limit: spelled(wholeNumber(1, 100)).default(DEFAULT_LIMIT).meta({ default: DEFAULT_LIMIT }),
  cursor: z
    .string(NOT_OURS)
    .transform((cursor, context) => {
      const parsed = key.safeParse(decode(cursor));
      if (!parsed.success) context.addIssue(NOT_OURS);
      return parsed.data as Key;
    })
    .optional()
    .describe('The `nextCursor` of the page before'),
});

/** `rows` were fetched with `take: limit + 1`: the extra one tells that there are more. */
export function pageOf<Row, Item>(
  rows: Row[],
  limit: number,
  keyOf: (row: Row) => unknown,
  viewOf: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map((row) => viewOf(row)),
    nextCursor: last ? Buffer.from(JSON.stringify(keyOf(last))).toString('base64url') : null,
    hasMore: last !== undefined,
  };
}
