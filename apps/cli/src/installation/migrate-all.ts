import { migrateKafka, type MissingOffsets } from '@mlnd/kafka';
import { migrateDatabase } from '@mlnd/read-model';
import type { Settings } from '@mlnd/runtime';

export async function migrateAll(settings: Settings, missingOffsets?: MissingOffsets): Promise<void> {
  const isRetentionChosen = Boolean(process.env.MLND_RETENTION?.trim());
  await Promise.all([
    migrateKafka(settings, { missingOffsets, isRetentionChosen }),
    migrateDatabase(settings),
  ]);
}
