import { type Backlog, backlogOf, type Group, GROUPS, type KafkaClient } from '@mlnd/kafka';
import pTimeout from 'p-timeout';
import { Gauge } from 'prom-client';

const ANSWER_WITHIN_MS = 3000;

/**
 * Asks Kafka at each scrape, about all partitions: every dispatcher gives the same answer, so queries take the max.
 * There are no series while Kafka does not answer.
 */
export function measureBacklog(kafka: KafkaClient): void {
  const read = (group: Group) =>
    pTimeout(backlogOf(kafka, group), { milliseconds: ANSWER_WITHIN_MS }).then(
      (backlogs) => backlogs.map((backlog) => ({ group, ...backlog })),
      () => [],
    );
  // A scrape collects both gauges at once, and they share one reading.
  let reading: Promise<(Backlog & { group: Group })[][]> | undefined;
  const readAll = () =>
    (reading ??= Promise.all((Object.keys(GROUPS) as Group[]).map(read)).finally(
      () => (reading = undefined),
    ));

  const gauge = (name: string, help: string, valueOf: (backlog: Backlog) => number) =>
    new Gauge({
      name,
      help,
      labelNames: ['group', 'topic'],
      async collect() {
        const backlogs = (await readAll()).flat();
        this.reset();
        for (const each of backlogs) this.set({ group: each.group, topic: each.topic }, valueOf(each));
      },
    });

  gauge(
    'mlnd_consumer_lag_records',
    "Records from a group's commits to the end of a topic. In a retry topic, these are waiting retries",
    ({ records }) => records,
  );
  gauge(
    'mlnd_oldest_waiting_seconds',
    'How long the oldest unfinished event, command or delivery has been due',
    ({ overdueMs }) => overdueMs / 1000,
  );
}
