import { OUTCOMES } from '@mlnd/domain';
import { Counter, Gauge, Histogram } from 'prom-client';

export const eventsRead = new Counter({
  name: 'mlnd_events_total',
  help: 'Records read from the events topic, by what became of them',
  labelNames: ['result'],
});

export const attemptsMade = new Counter({
  name: 'mlnd_attempts_total',
  help: 'Rows of history, by outcome',
  labelNames: ['outcome'],
});

// `increase()` does not see a series' first value, so those that alerts watch start at zero.
eventsRead.inc({ result: 'invalid' }, 0);
for (const outcome of OUTCOMES) attemptsMade.inc({ outcome }, 0);

export const attemptSeconds = new Histogram({
  name: 'mlnd_attempt_duration_seconds',
  help: 'How long endpoints took to answer',
  buckets: [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15],
});

export const deliveriesPutOff = new Counter({
  name: 'mlnd_deliveries_put_off_total',
  help: 'Times that a delivery went to a retry topic, without an attempt, because its webhook was busy',
});

export const webhooksPaused = new Counter({
  name: 'mlnd_webhook_pauses_total',
  help: 'Webhooks paused for failing',
});

export const ownFaults = new Counter({
  name: 'mlnd_own_faults_total',
  help: 'Attempts postponed by a fault of ours, such as a missing key or no free file descriptor',
});

/** A gauge that is read when it is scraped, and costs nothing in between. */
export function sample(name: string, help: string, read: () => number): void {
  const gauge: Gauge = new Gauge({ name, help, collect: () => gauge.set(read()) });
}
