import { expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { gate, retryAfter } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';
import { projectFile } from './manual.js';

const it = testsOn({ settings: { MLND_ATTEMPT_TIMEOUT: '2m' } });

it('measures waiting retries, and how long the oldest unfinished delivery has been due', async ({
  mlnd,
  tenant,
  subscribe,
}) => {
  const [dispatcher] = mlnd.running('dispatcher');
  const measured = async (topic) => ({
    records: await dispatcher.metric('mlnd_consumer_lag_records', { group: 'sender', topic }),
    seconds: await dispatcher.metric('mlnd_oldest_waiting_seconds', { group: 'sender', topic }),
  });
  const held = gate();
  const { endpoint } = await subscribe(held);
  const publishedAt = Date.now();
  await tenant.emit();
  await endpoint.received();
  await eventually(async () => {
    const { records, seconds } = await measured('deliveries');
    expect(records).toBe(1);
    expect(seconds).toBeGreaterThan(1);
    expect(seconds).toBeLessThanOrEqual((Date.now() - publishedAt) / 1000);
  });

  held.release(retryAfter(7200));
  await eventually(async () => {
    expect(await measured('deliveries')).toEqual({ records: 0, seconds: 0 });
    expect(await measured('retry.1h')).toEqual({ records: 1, seconds: 0 });
  });
});

it("counts the API's requests by route, so that no path adds a series", async ({ mlnd, tenant }) => {
  const [api] = mlnd.running('api');
  await tenant.get('/v1/webhooks/wh_0123456789abcdef01234567');
  await tenant.get('/made-up');
  const notFound = (route) => api.metric('mlnd_api_requests_total', { route, status: '404' });
  await eventually(async () => expect(await notFound('none')).toBe(1));
  expect(await notFound('GET /v1/webhooks/:id')).toBeGreaterThan(0);
  expect(await api.metrics()).not.toMatch(/wh_0123|made-up/);
});

it('exposes every metric and label that the alerts and the dashboard name', async ({ mlnd }) => {
  const roles = mlnd.processes.filter(({ isRunning }) => isRunning);
  const { panels } = JSON.parse(projectFile('monitoring/dashboard.json'));
  const queries = [
    ...Array.from(
      projectFile('monitoring/alerts.yml').matchAll(/expr: ([^]+?)\n +(?:for|labels):/g),
      ([, expr]) => expr,
    ),
    ...panels.flatMap(({ targets }) => targets.map(({ expr }) => expr)),
  ];
  const selectors = [...queries.join('\n').matchAll(/\b((?:mlnd|process|nodejs)_\w+)(?:\{(.*?)\})?/g)];
  expect(selectors.length).toBeGreaterThan(queries.length);

  await eventually(async () => {
    const series = (await Promise.all(roles.map((role) => role.metrics()))).join('\n').split('\n');
    const unmatched = selectors.filter(([, name, matchers = '']) => {
      const labels = Array.from(
        matchers.matchAll(/\w+="[^"]*"|(\w+)[=!]~/g),
        ([exact, label]) => label ?? exact,
      );
      return !series.some(
        (line) => line.startsWith(`${name}{`) && labels.every((label) => line.includes(label)),
      );
    });
    expect(unmatched.map(([selector]) => selector)).toEqual([]);
  });
});
