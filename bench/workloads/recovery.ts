import type { Audience } from '../load/audience.js';
import { feedAtRate, feedBurst } from '../load/feed.js';
import { type Figure, latencyFigures, percentile } from '../measure/figures.js';
import { residentMebibytes } from '../measure/usage.js';
import type { Trial } from '../trial.js';
import { untilNone } from '../until.js';
import { HEALTHY_PER_SECOND, quietLatencies } from './isolation.js';
import { calmAudience, recordLatencies } from './latency.js';
import type { Workload } from './workload.js';

const SAMPLED_AT_PERCENT = [10, 50, 90];

/** Has the audience's one webhook miss that many events, and gives the way to resume it with a recovery. */
async function missEvents(trial: Trial, audience: Audience, others: Audience, count: number) {
  const { mlnd } = trial;
  const tenantId = `${audience.name}-0`;
  const [webhook] = await mlnd.sql(`SELECT id FROM webhooks WHERE tenant_id = '${tenantId}'`);
  const [path, token] = [`/v1/webhooks/${webhook?.id}`, await mlnd.tokenOf(tenantId)];
  await mlnd.api.send('PATCH', path, '{"isActive":false}', token);
  await feedBurst(mlnd, audience, count);
  // Events behind the burst in every partition show when the router has passed it.
  await feedAtRate(mlnd, others, 1000, 0.1);
  await others.drained({ patienceSeconds: 600 });
  await trial.settle(others);
  return () => mlnd.api.send('POST', `${path}/resume`, '{"recover":true}', token);
}

export const recovery: Workload = {
  name: 'recovery',
  about:
    'one webhook recovers 1,000,000 missed events; memory, and the latency of live events to it and to others',
  seconds: 20,
  oursOnly: true,
  async run(trial) {
    const count = trial.scaled(1_000_000);
    const recovering = await trial.audience('recovering', { tenants: 1 });
    const others = await calmAudience(trial);
    const quietBefore = await quietLatencies(trial, others);
    const resume = await missEvents(trial, recovering, others, count);

    recovering.latenciesSince = performance.now();
    const [own, theirs] = [recordLatencies(recovering), recordLatencies(others)];
    const recovered = () => recovering.delivered - own.length;
    const memory: Figure[] = [];
    const { seconds } = await trial.timed(async () => {
      await resume();
      const feeding = [recovering, others].map(async (audience) => {
        while (recovered() < count) await feedAtRate(trial.system, audience, HEALTHY_PER_SECOND, 1);
      });
      for (const percent of SAMPLED_AT_PERCENT) {
        await untilNone('Recovered events', () => (count * percent) / 100 - recovered(), { everyMs: 100 });
        const resident = residentMebibytes(trial.stack.processes);
        for (const role of ['projector', 'dispatcher']) {
          memory.push({
            name: `memory at ${percent}%, ${role}`,
            value: resident[role] ?? Number.NaN,
            unit: 'MiB',
          });
        }
      }
      await untilNone('Recovered events', () => count - recovered(), { everyMs: 100 });
      await Promise.all(feeding);
      await others.drained();
    }, recovering);
    // One stall is enough to spoil a p99, and would flatter the ratios, so the better of two counts.
    const quietAfter = await quietLatencies(trial, others);
    const quiet = percentile(quietBefore, 0.99) < percentile(quietAfter, 0.99) ? quietBefore : quietAfter;
    const overQuiet = (live: number[]) => percentile(live, 0.99) / percentile(quiet, 0.99);
    return [
      { name: 'p99 over quiet, same webhook', value: overQuiet(own), unit: '' },
      { name: 'p99 over quiet, others', value: overQuiet(theirs), unit: '' },
      ...latencyFigures('live, same webhook', own),
      ...latencyFigures('live, others', theirs),
      ...latencyFigures('quiet', quiet),
      { name: 'events recovered', value: count / seconds, unit: '/s' },
      ...memory,
    ];
  },
};
