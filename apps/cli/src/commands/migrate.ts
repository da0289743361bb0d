import { instantSchema } from '@mlnd/domain';
import { z } from 'zod';
import { migrateAll } from '../installation/migrate-all.js';
import { operatorSettings } from '../installation/operator-settings.js';
import { parseOption } from '../option.js';

export interface MigrateOptions {
  missingOffsets?: string;
}

const missingOffsetsSchema = z.union(
  [z.enum(['earliest', 'latest']), instantSchema],
  'must be earliest, latest or a time such as 2027-01-02T10:00:00Z',
);

export async function migrate(options: MigrateOptions): Promise<void> {
  const missingOffsets = parseOption(
    '--missing-offsets',
    missingOffsetsSchema.optional(),
    options.missingOffsets,
  );
  await migrateAll(await operatorSettings(), missingOffsets);
  console.log('Topics, starting offsets and tables are up to date');
}
