import { z } from 'zod';
import { timestamp } from '../http/fields.js';
import { periodFields } from '../lists/period.js';

export const MAX_UNDELIVERED = 10_000;

export const statsQuerySchema = z.object({
  since: periodFields.since.describe('By default, a day ago. A bare date is its midnight, UTC'),
});
export type StatsQuery = z.output<typeof statsQuerySchema>;

const countsSchema = z.object({ delivered: z.int(), retrying: z.int(), failed: z.int(), notSent: z.int() });
export type Counts = z.output<typeof countsSchema>;

export const statsSchema = countsSchema
  .extend({
    since: timestamp.describe('As asked for, but no earlier than history is kept'),
    bucketSeconds: z.int(),
    buckets: z
      .array(countsSchema.extend({ start: timestamp }).meta({ id: 'StatsBucket' }))
      .describe('Oldest first, with no gaps, up to the present'),
    lastSuccessAt: timestamp.nullable().describe('In all of history, whatever `since` is'),
    undelivered: z
      .int()
      .describe('How many events a recovery would send, whatever `since` is, counted up to 10,000'),
  })
  .meta({ id: 'Stats', description: 'Attempts by their outcome' });
export type StatsView = z.output<typeof statsSchema>;
