import { ROLES } from '../../apps/cli/src/bundles.js';
import type { Figure } from '../measure/figures.js';
import { peakMebibytes } from '../measure/usage.js';
import { timeFlatOut } from './flat-out.js';
import type { Workload } from './workload.js';

export const manyWebhooks: Workload = {
  name: 'many-webhooks',
  about: "100,000 tenants with a webhook each: every role's start, then flat out to all",
  seconds: 30,
  oursOnly: true,
  async run(trial) {
    const { roles } = trial.mlnd;
    const audience = await trial.audience('tenant', { tenants: trial.scaled(100_000) });

    const starts: Figure[] = [];
    for (const role of ROLES) {
      await roles.stop(role);
      const startedAt = performance.now();
      await roles.start(role);
      starts.push({ name: `start of ${role}`, value: (performance.now() - startedAt) / 1000, unit: 's' });
    }
    const { dispatcher = Number.NaN } = peakMebibytes(trial.stack.processes);

    await trial.warmUp(audience);
    const figures = await timeFlatOut(trial, audience);
    return [
      ...starts,
      { name: 'memory once started, dispatcher', value: dispatcher, unit: 'MiB' },
      ...figures,
    ];
  },
};
