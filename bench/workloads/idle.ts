import { setTimeout as sleep } from 'node:timers/promises';
import { loadFigures, percentOfCore } from '../measure/figures.js';
import { calmAudience } from './latency.js';
import type { Workload } from './workload.js';

const SERVERS = ['postgres', 'kafka', 'redis', 'rabbitmq'];

export const idle: Workload = {
  name: 'idle',
  about: 'CPU with webhooks and no events',
  seconds: 30,
  async run(trial) {
    await calmAudience(trial);
    // Time to close idle connections and collect the warm-up's garbage.
    await sleep(trial.sizes.seconds * 500);
    const usage = await trial.timed(() => sleep(trial.sizes.seconds * 1000));
    const own = Object.entries(usage.cpu).reduce(
      (sum, [name, micros]) => sum + (SERVERS.includes(name) ? 0 : micros),
      0,
    );
    return [
      { name: 'CPU without servers', value: percentOfCore(own, usage), unit: '% of a core' },
      ...loadFigures('CPU', usage),
    ];
  },
};
