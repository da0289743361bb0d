import { Header } from '@nestjs/common';

/** For a handler that answers with `jsonTextOf`. */
export const AnswersJsonText = () => Header('content-type', 'application/json; charset=utf-8');

/** JSON in which each Buffer is JSON already, and goes in as it is. Parsing it would round large integers. */
export function jsonTextOf(value: unknown): string {
  if (Buffer.isBuffer(value)) return value.toString();
  if (Array.isArray(value)) return `[${value.map(jsonTextOf).join()}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([name, inner]) => `${JSON.stringify(name)}:${jsonTextOf(inner)}`,
  );
  return `{${members.join()}}`;
}
