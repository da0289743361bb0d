import { mustBe, parseRfc3339 } from '@mlnd/domain';
import { z } from 'zod';

const A_TIME = 'an RFC 3339 time such as 2027-01-02T10:00:00Z, or a date such as 2027-01-02';

/** A query string turns the unescaped `+` of an offset into a space. */
const toRfc3339 = (text: string) =>
  z.regexes.date.test(text) ? `${text}T00:00:00Z` : text.replace(/ (?=\d\d:\d\d$)/, '+');

/** Milliseconds since the epoch. */
const boundSchema = z
  .string(mustBe(A_TIME))
  .meta({ anyOf: [{ format: 'date-time' }, { format: 'date' }] })
  .transform((text) => parseRfc3339(toRfc3339(text)))
  .pipe(z.number(`must be ${A_TIME}`));

export interface Period {
  since?: number | undefined;
  until?: number | undefined;
}

export const periodFields = {
  since: boundSchema.optional().describe('From this time on. A bare date is its midnight, UTC'),
  until: boundSchema.optional().describe('Before this time. A bare date is its midnight, UTC'),
};

/** For the `.check()` of a schema that has `periodFields`. */
export const periodIsInOrder = z.refine<Period>(({ since = -Infinity, until = Infinity }) => since <= until, {
  path: ['since'],
  error: 'must not be after until',
});
