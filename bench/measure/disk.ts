import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Trial } from '../trial.js';
import type { Figure } from './figures.js';

const WRITTEN_TOPICS = ['events', 'deliveries', 'attempts'];

/** What the events so far take on disk, where each had one attempt. */
export async function diskFigures({ mlnd, stack }: Trial, events: number): Promise<Figure[]> {
  const folder = join(stack.folder, 'kafka', 'data');
  const segments = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.log'),
  );
  const bytesOfTopic = (topic: string) =>
    segments
      .filter((path) => path.startsWith(`${mlnd.settings.MLND_TOPIC_PREFIX}${topic}-`))
      .reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
  const [database] = await mlnd.sql('SELECT pg_database_size(current_database()) AS bytes');

  const perEvent = (name: string, bytes: number): Figure => ({
    name: `disk per event, ${name}`,
    value: bytes / events,
    unit: 'B',
  });
  return [
    ...WRITTEN_TOPICS.map((topic) => perEvent(`${topic} topic`, bytesOfTopic(topic))),
    perEvent('postgres', Number(database?.bytes)),
  ];
}
