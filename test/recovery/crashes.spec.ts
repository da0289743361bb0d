import { expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { gate } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';
import { becomes, idsIn, many, miss, resumeAndRecover } from './stories.js';

const it = testsOn({ settings: { MLND_TENANT_RATE_LIMIT: '100000' } });

it('finishes after the projector is killed, and neither a rebuild nor a refill sends it again', async ({
  mlnd,
  tenant,
  subscribe,
}) => {
  const held = gate();
  const { endpoint, webhook } = await subscribe([...many(100).fill(200), held]);
  await miss(mlnd, tenant, webhook, many(600));
  const path = await resumeAndRecover(tenant, webhook);
  await endpoint.received(101);
  await mlnd.running('projector')[0].kill();
  held.release(200);
  await mlnd.start('projector');

  const recovery = await becomes(tenant, path, { status: 'completed', queued: 600 });
  expect(new Set(idsIn(endpoint.requests)).size).toBe(600);
  expect(endpoint.requests).toHaveLength(600);

  const queued = async () => (await mlnd.kafka.read('deliveries')).length;
  const before = await queued();
  expect(await mlnd.run(['rebuild'])).toMatchObject({ code: 0 });
  expect(await tenant.read(path)).toEqual(recovery);
  await mlnd.sql('DROP SCHEMA mlnd CASCADE');
  await becomes(tenant, path, recovery);
  await becomes(tenant, `${webhook.path}/stats`, { delivered: 600, undelivered: 0 });
  expect(await queued()).toBe(before);
});

it('loses nothing when the tables are dropped in the middle of it', async ({ mlnd, tenant, subscribe }) => {
  const { endpoint, webhook } = await subscribe(200, { rateLimit: 100 });
  await miss(mlnd, tenant, webhook, many(500));
  const path = await resumeAndRecover(tenant, webhook);
  await endpoint.received(100);
  await mlnd.sql('DROP SCHEMA mlnd CASCADE');

  await becomes(tenant, path, { status: 'completed', queued: 500 });
  expect(endpoint.requests).toHaveLength(500);
});

it(
  'brings every one of 50,000 events that were being routed when the pause fell',
  { timeout: 400_000 },
  async ({ mlnd, tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe(404);
    await mlnd.running('dispatcher')[0].stop();
    for (const _ of many(25)) await mlnd.kafka.publish(many(2000).map(() => tenant.event()));
    await mlnd.start('dispatcher');
    await becomes(tenant, webhook.path, { isActive: false });

    const arrived = new Set();
    endpoint.answers(({ headers }) => {
      arrived.add(headers['x-mlnd-event-id']);
      return 200;
    });
    await becomes(tenant, await resumeAndRecover(tenant, webhook), { status: 'completed' }, 300_000);
    await eventually(() => expect(arrived.size).toBe(50_000));
    await becomes(tenant, `${webhook.path}/stats`, { undelivered: 0 });
  },
);
