import type { KafkaClient } from '@mlnd/kafka';
import { Presets, SingleBar } from 'cli-progress';
import type { Projection } from '../projection/projection.js';

const UPDATE_MS = 200;

/** Shows on standard error how far the projection is through what the topics hold now. Gives the way to end that. */
export async function showProgress(kafka: KafkaClient, { followers }: Projection): Promise<() => void> {
  const spans = await Promise.all(
    followers.map(async ({ topics, reader }) => ({
      reader,
      starts: await kafka.offsets(topics, 'earliest'),
      ends: await kafka.offsets(topics, 'latest'),
    })),
  );
  const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
  const total = sum(
    spans.flatMap(({ starts, ends }) => [
      ...ends.map(({ offset }) => offset),
      ...starts.map(({ offset }) => -offset),
    ]),
  );

  const bar = new SingleBar(
    {
      format: 'Rebuilding {bar} {percentage}% | {value} of {total} records | {eta_formatted} left',
      noTTYOutput: true,
      notTTYSchedule: 5000,
      // Turning wrapping off would outlast a rebuild that is killed.
      linewrap: true,
    },
    Presets.shades_classic,
  );
  const update = () =>
    bar.update(Math.max(0, total - sum(spans.map(({ reader, ends }) => reader.distanceTo(ends)))));
  bar.start(total, 0);
  const timer = setInterval(update, UPDATE_MS);
  return () => {
    clearInterval(timer);
    update();
    bar.stop();
  };
}
