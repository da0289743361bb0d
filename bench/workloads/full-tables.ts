import { setTimeout as sleep } from 'node:timers/promises';
import { latencyFigures } from '../measure/figures.js';
import type { Mlnd } from '../systems/mlnd/mlnd.js';
import { prefill } from '../systems/mlnd/prefill.js';
import { timeFlatOut } from './flat-out.js';
import { USUAL, type Workload } from './workload.js';

const READ_EVERY_MS = 50;

/** Tenants take turns at reading the first page of their history. Adds each read's milliseconds to `latencies`. */
async function readers(mlnd: Mlnd, latencies: number[]) {
  const webhooks = await mlnd.sql('SELECT id, tenant_id FROM webhooks');
  const tokens = await Promise.all(webhooks.map(({ tenant_id }) => mlnd.tokenOf(String(tenant_id))));
  return async (isOver: () => boolean) => {
    for (let turn = 0; !isOver(); turn = (turn + 1) % webhooks.length) {
      const startedAt = performance.now();
      await mlnd.api.send('GET', `/v1/webhooks/${webhooks[turn]?.id}/deliveries`, undefined, tokens[turn]);
      latencies.push(performance.now() - startedAt);
      await sleep(READ_EVERY_MS);
    }
  };
}

export const fullTables = (name: string, attempts: number): Workload => ({
  name,
  about: `steady on ${attempts.toLocaleString('en')} stored attempts, while retention prunes and tenants read`,
  // Long enough to write about as many rows as expire, as a month-old installation does.
  seconds: 60,
  oursOnly: true,
  async run(trial) {
    const { mlnd } = trial;
    const audience = await trial.audience('tenant', USUAL);
    await trial.warmUp(audience);
    // The projector prunes as it starts.
    await mlnd.roles.stop('projector');
    await prefill(mlnd, trial.scaled(attempts));
    await mlnd.roles.start('projector');

    const stored = async () =>
      Number((await mlnd.sql('SELECT count(*) FROM attempts'))[0]?.count) - audience.delivered;
    const latencies: number[] = [];
    const read = await readers(mlnd, latencies);
    const before = await stored();
    const figures = await timeFlatOut(trial, audience, read);
    return [
      ...figures,
      ...latencyFigures('history read', latencies),
      { name: 'attempts pruned meanwhile', value: before - (await stored()), unit: '' },
    ];
  },
});
