import type { Audience } from '../load/audience.js';
import { feedAtRate, feedBurst } from '../load/feed.js';
import { latencyFigures, loadFigures } from '../measure/figures.js';
import type { Trial } from '../trial.js';
import { calmAudience, recordLatencies } from './latency.js';
import type { Workload } from './workload.js';

export const HEALTHY_PER_SECOND = 50;
const HANGING_PER_SECOND = 100;

/** The healthy tenants' latencies while nothing else goes on. */
export async function quietLatencies(trial: Trial, healthy: Audience): Promise<number[]> {
  const latencies = recordLatencies(healthy);
  await feedAtRate(trial.system, healthy, HEALTHY_PER_SECOND, trial.sizes.seconds / 2);
  await healthy.drained();
  return latencies;
}

export const isolation = (name: string, endpoints: number): Workload => ({
  name,
  about: `${endpoints} endpoints start to hang; the latency of 50 events a second to others`,
  seconds: 40,
  async run(trial) {
    const { system, sizes } = trial;
    const count = trial.scaled(endpoints);
    const hanging = await trial.audience('hanging', { tenants: count, hosts: count });
    await feedBurst(system, hanging, count);
    await hanging.drained();
    const healthy = await calmAudience(trial);
    const quiet = await quietLatencies(trial, healthy);

    async function feedHanging() {
      // Each of them gets an event in the first quarter, however many they are.
      const quarter = sizes.seconds / 4;
      await feedAtRate(system, hanging, Math.max(HANGING_PER_SECOND, count / quarter), quarter);
      await feedAtRate(system, hanging, HANGING_PER_SECOND, 3 * quarter);
    }
    hanging.manner = { hangs: true };
    const latencies = recordLatencies(healthy);
    const usage = await trial.timed(() =>
      Promise.all([feedHanging(), feedAtRate(system, healthy, HEALTHY_PER_SECOND, sizes.seconds)]),
    );

    // The outage ends here, so a system that it has stalled is shown at its best: later events would wait longer.
    hanging.manner = {};
    const held = trial.receiver.hangUp();
    await trial.settle(healthy);
    return [
      ...latencyFigures('healthy', latencies),
      ...latencyFigures('quiet', quiet),
      { name: 'requests hanging at the end', value: held, unit: '' },
      ...loadFigures('CPU', usage),
    ];
  },
});
