import type { Audience } from '../load/audience.js';
import { feedAtRate } from '../load/feed.js';
import { latencyFigures, loadFigures } from '../measure/figures.js';
import type { Trial } from '../trial.js';
import { USUAL, type Workload } from './workload.js';

const PER_SECOND = 100;

/** Starts a list that gets the latency of each of the audience's deliveries from now on. */
export const recordLatencies = (audience: Audience): number[] => (audience.latencies = []);

/** The usual tenants on a warm system, which has had a moment at a low rate to finish what the warm-up left it. */
export async function calmAudience(trial: Trial): Promise<Audience> {
  const audience = await trial.audience('tenant', USUAL);
  await trial.warmUp(audience);
  await feedAtRate(trial.system, audience, PER_SECOND, trial.sizes.warmUp / 2);
  await trial.settle(audience);
  return audience;
}

export const latency: Workload = {
  name: 'latency',
  about: '100 events a second on a fixed clock, from publishing to arrival',
  seconds: 15,
  async run(trial) {
    const audience = await calmAudience(trial);
    const latencies = recordLatencies(audience);
    const usage = await trial.timed(
      () => feedAtRate(trial.system, audience, PER_SECOND, trial.sizes.seconds),
      audience,
    );
    return [...latencyFigures('latency', latencies), ...loadFigures('CPU', usage)];
  },
};
