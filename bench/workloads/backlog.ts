import { setTimeout as sleep } from 'node:timers/promises';
import type { AudienceSpec } from '../load/audience.js';
import { feedAtRate, feedBurst } from '../load/feed.js';
import { latencyFigures, loadFigures } from '../measure/figures.js';
import { HEALTHY_PER_SECOND, quietLatencies } from './isolation.js';
import { calmAudience, recordLatencies } from './latency.js';
import type { Workload } from './workload.js';

/** Behind a large burst, the other tenants may see nothing for a long while. */
const PATIENT = { patienceSeconds: 600 };

/** A burst that its endpoints cannot take: what it does to other tenants, and what it then costs to keep waiting. */
export const backlog = (name: string, about: string, events: number, spec: AudienceSpec): Workload => ({
  name,
  about,
  seconds: 30,
  // With a fixed pool of workers, a peer would need hours to get past a backlog that hangs.
  oursOnly: spec.hangs,
  async run(trial) {
    const { system, sizes } = trial;
    const bursting = await trial.audience('bursting', { ...spec, neverPauses: true });
    const others = await calmAudience(trial);
    const quiet = await quietLatencies(trial, others);

    const latencies = recordLatencies(others);
    const startedAt = performance.now();
    let isPublishing = true;
    async function feedOthers() {
      while (isPublishing) await feedAtRate(system, others, HEALTHY_PER_SECOND, 1);
    }
    await Promise.all([
      feedBurst(system, bursting, trial.scaled(events)).finally(() => (isPublishing = false)),
      feedOthers(),
    ]);
    await others.drained(PATIENT);
    others.latencies = undefined;

    // Events that queue behind the burst in every partition show when it has been routed, and then when it was read.
    for (let pass = 0; pass < 2; pass++) {
      await feedAtRate(system, others, 1000, 0.1);
      await others.drained(PATIENT);
    }
    const absorbedSeconds = (performance.now() - startedAt) / 1000;
    await trial.settle(others);

    const usage = await trial.timed(() => sleep(sizes.seconds * 1000));
    return [
      ...latencyFigures('others', latencies),
      ...latencyFigures('quiet', quiet),
      { name: 'burst absorbed in', value: absorbedSeconds, unit: 's' },
      { name: 'deliveries still waiting', value: bursting.owed, unit: '' },
      ...loadFigures('CPU while they wait', usage),
    ];
  },
});
