/** Gives the placeholder of a value. */
export type Bind = (value: unknown) => string;

/** The arguments of `query` for a statement that is put together from parts. */
export function statement(write: (bind: Bind) => string): [sql: string, values: unknown[]] {
  const values: unknown[] = [];
  return [write((value) => `$${values.push(value)}`), values];
}
