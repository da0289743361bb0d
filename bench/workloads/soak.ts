import { setTimeout as sleep } from 'node:timers/promises';
import { ROLES } from '../../apps/cli/src/bundles.js';
import type { Figure } from '../measure/figures.js';
import { residentMebibytes } from '../measure/usage.js';
import { timeFlatOut } from './flat-out.js';
import { USUAL, type Workload } from './workload.js';

const SAMPLES = 10;

export const soak: Workload = {
  name: 'soak',
  about: 'steady for 15 minutes, with memory over time',
  seconds: 900,
  oursOnly: true,
  async run(trial) {
    const audience = await trial.audience('tenant', USUAL);
    await trial.warmUp(audience);

    const stepSeconds = trial.sizes.seconds / SAMPLES;
    const samples: Record<string, number>[] = [];
    const figures = await timeFlatOut(trial, audience, async () => {
      while (samples.length < SAMPLES) {
        await sleep(stepSeconds * 1000);
        samples.push(residentMebibytes(trial.stack.processes));
      }
    });
    const overTime = ROLES.flatMap((role) =>
      samples.map((sample, index): Figure => ({
        name: `memory after ${Number(((index + 1) * stepSeconds).toFixed(1))} s, ${role}`,
        value: sample[role] ?? Number.NaN,
        unit: 'MiB',
      })),
    );
    return [...figures, ...overTime];
  },
};
