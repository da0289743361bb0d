import { isoTime, mustBe } from '@mlnd/domain';
import { z } from 'zod';

/** A request body, in which an unknown field is refused. */
export const bodySchema = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, mustBe('a JSON object'));

export const flag = z.boolean(mustBe('true or false'));

export const oneOf = <const Values extends readonly string[]>(values: Values) =>
  z.enum(values, mustBe(`one of ${values.join(', ')}`));

export function wholeNumber(min: number, max: number) {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.int({ error }).min(min, { error }).max(max, { error });
}

/** A list without its repeats. */
export const setOf = <Item>(item: z.ZodType<Item>, min: number, max: number) =>
  z
    .array(item, mustBe('a list'))
    .min(min, 'must not be empty, or nothing would match')
    .max(max, `may have at most ${max} entries`)
    .overwrite((items) => [...new Set(items)]);

/** A number or a boolean as a query string spells it. */
export const spelled = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess(
    (text) =>
      typeof text === 'string' && /^(true|false|0|[1-9]\d*)$/.test(text)
        ? (JSON.parse(text) as unknown)
        : text,
    schema,
  );

export const timestamp = z.string().meta({ format: 'date-time' });

export const timestampOf = (epochMs: number | null) => (epochMs === null ? null : isoTime(epochMs));
