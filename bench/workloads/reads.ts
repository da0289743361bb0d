import { setTimeout as sleep } from 'node:timers/promises';
import { type Figure, latencyFigures, percentile } from '../measure/figures.js';
import { fillHistory, type Filling } from '../systems/mlnd/fill-history.js';
import type { Trial } from '../trial.js';
import { after } from '../until.js';
import { pathsOf } from './read-routes.js';
import type { Workload } from './workload.js';

const SIZES = { small: 20_000, large: 2_000_000 };
/** Keeps each tenant under its 100 requests a second. */
const PAUSE_MS = 10;
/** Of fewer, the p99 would be the slowest. A short run takes one for each of its seconds. */
const LEAST_SAMPLES = 100;
/** For each tenant, which may have 100 webhooks. */
const CREATES = 90;

async function timeOf(request: () => Promise<void>): Promise<number> {
  const startedAt = performance.now();
  await request();
  return performance.now() - startedAt;
}

/** Fills a history of each mix, and gives the way to time each route on them. */
async function readersOf(trial: Trial, size: keyof typeof SIZES) {
  const { mlnd } = trial;
  const readers = new Map<string, () => Promise<number>>();
  const fillings: Filling[] = [];
  for (const mix of ['healthy', 'failing'] as const) {
    const { name } = await trial.audience(`${size}-${mix}`, { tenants: 1 });
    fillings.push({ tenantId: `${name}-0`, mix, count: trial.scaled(SIZES[size]), end: Date.now() });
  }
  await Promise.all(fillings.map((filling) => fillHistory(mlnd, filling)));
  for (const filling of fillings) {
    const token = await mlnd.tokenOf(filling.tenantId);
    for (const [route, path] of Object.entries(await pathsOf(mlnd, filling))) {
      await checkAnswer(route, `${mlnd.settings.MLND_PUBLIC_URL}${path}`, token);
      readers.set(route, () => timeOf(() => mlnd.api.send('GET', path, undefined, token)));
    }
  }
  return readers;
}

/** A page that is empty by mistake would be quick. */
async function checkAnswer(route: string, url: string, token: string): Promise<void> {
  const answer = await fetch(url, { headers: { authorization: `Bearer ${token}` } });
  const body = (await answer.json()) as { items?: unknown[] };
  if (answer.ok && (body.items?.length === 0) === route.includes('absent')) return;
  throw new Error(`"${route}" answered ${JSON.stringify(body).slice(0, 300)}`);
}

async function timeCreates({ mlnd, receiver }: Trial, tenantId: string): Promise<number[]> {
  const token = await mlnd.tokenOf(tenantId);
  const body = JSON.stringify({ url: `https://127.0.0.1:${receiver.port}/` });
  const latencies = [];
  while (latencies.length < CREATES) {
    latencies.push(await timeOf(() => mlnd.api.send('POST', '/v1/webhooks', body, token)));
    await sleep(PAUSE_MS);
  }
  return latencies;
}

export const reads: Workload = {
  name: 'reads',
  about:
    'every read route on 20,000 attempts and on 2,000,000, healthy and failing, in turns; creating a webhook',
  seconds: 140,
  oursOnly: true,
  async run(trial) {
    const { mlnd, sizes } = trial;
    const [smallReaders, largeReaders] = [await readersOf(trial, 'small'), await readersOf(trial, 'large')];
    await mlnd.sql('VACUUM ANALYZE');
    await mlnd.sql('CHECKPOINT');

    const routes = [...smallReaders.keys()];
    async function sample(route: string, seconds: number, least: number) {
      const [small, large] = [[] as number[], [] as number[]];
      const sides = [[smallReaders, small] as const, [largeReaders, large] as const];
      for (const isOver = after(seconds / routes.length); !isOver() || small.length < least;) {
        const paused = sleep(PAUSE_MS);
        // The first read after a pause is the slower by half a millisecond, so the sizes take turns at it.
        for (const [readers, latencies] of sides.reverse())
          latencies.push(Number(await readers.get(route)?.()));
        await paused;
      }
      return { small, large };
    }
    for (const route of routes) await sample(route, sizes.warmUp, 1);

    const figures: Figure[] = [];
    const worst = { p99: 0, p50: 0 };
    let historyRead: number[] = [];
    for (const route of routes) {
      const { small, large } = await sample(route, sizes.seconds, Math.min(LEAST_SAMPLES, sizes.seconds));
      if (route === 'attempts') historyRead = large;
      worst.p99 = Math.max(worst.p99, percentile(large, 0.99) / percentile(small, 0.99));
      worst.p50 = Math.max(worst.p50, percentile(large, 0.5) / percentile(small, 0.5));
      figures.push(
        ...latencyFigures(`${route}, small:`, small),
        ...latencyFigures(`${route}, large:`, large),
      );
    }
    for (let turn = 0, isWarm = after(sizes.warmUp); !isWarm(); turn++)
      await timeCreates(trial, `warm-${turn}`);
    const creates = [...(await timeCreates(trial, 'creator-0')), ...(await timeCreates(trial, 'creator-1'))];
    return [
      { name: 'worst p99, large over small', value: worst.p99, unit: '' },
      { name: 'worst p50, large over small', value: worst.p50, unit: '' },
      ...[99, 50].map((rank): Figure => ({
        name: `create over history read, p${rank}`,
        value: percentile(creates, rank / 100) / percentile(historyRead, rank / 100),
        unit: '',
      })),
      ...latencyFigures('create', creates),
      ...figures,
    ];
  },
};
