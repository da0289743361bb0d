import { expect } from 'vitest';
import { atLeast } from '../support/eventually.js';
import { gate } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';
import { becomes, many, recover, routed, setActive, withStatus } from './stories.js';

const it = testsOn({ settings: { MLND_TENANT_RATE_LIMIT: '100000', MLND_RETRY_SCHEDULE: '0s,1s,2s' } });

const probesAt = ({ requests }) => requests.filter(({ json }) => json.test);

async function paused({ tenant, subscribe }, settings) {
  const subscription = await subscribe(404, { pauseThreshold: 1, ...settings });
  await tenant.emit();
  return { ...subscription, pause: await becomes(tenant, subscription.webhook.path, { isActive: false }) };
}

it.concurrent(
  'catches up with no one touching it, and tells the platform',
  async ({ mlnd, tenant, subscribe }) => {
    const { endpoint, webhook, pause } = await paused({ tenant, subscribe }, { autoResume: true });
    await tenant.emitTogether(...many(30));
    await endpoint.received(1 + 3);
    for (const [index, { at }] of probesAt(endpoint).slice(0, 3).entries()) {
      expect(at - Date.parse(pause.pausedAt)).toBeGreaterThanOrEqual([1000, 3000, 5000][index]);
    }
    expect(await tenant.read(webhook.path)).toEqual(pause);

    // Events keep coming across the resume, so one that fell between it and its recovery would show.
    endpoint.answers(200);
    let published = 31;
    for (; !(await tenant.read(webhook.path)).isActive; published++) await tenant.emit();
    await withStatus(tenant, webhook, 'delivered', published);

    const notices = (await mlnd.kafka.read('notifications')).filter(({ key }) => key === webhook.id);
    const [notification] = await tenant.list('/v1/notifications');
    const about = { tenantId: tenant.id, webhookId: webhook.id, url: endpoint.url };
    expect(notices.map(({ head }) => head)).toMatchObject([
      {
        ...about,
        type: 'webhook.paused',
        id: notification.id,
        reason: pause.pausedReason,
        occurredAt: pause.pausedAt,
      },
      { ...about, type: 'webhook.resumed' },
    ]);
  },
);

it.concurrent(
  'probes only while it is on, also when switched on during the pause',
  async ({ tenant, subscribe }) => {
    const { endpoint, webhook } = await paused({ tenant, subscribe }, {});
    const witness = await paused({ tenant, subscribe }, { autoResume: true });
    await witness.endpoint.received(1 + 2);
    expect(probesAt(endpoint)).toEqual([]);

    for (const autoResume of [true, false]) await tenant.patch(webhook.path, { autoResume });
    const { body } = await tenant.patch(webhook.path, { autoResume: true });
    await endpoint.received(endpoint.requests.length + 3);
    const later = probesAt(endpoint).filter(({ at }) => at > Date.parse(body.updatedAt) + 1000);
    expect(later.at(-1).at - Date.parse(body.updatedAt)).toBeGreaterThanOrEqual(2000 * (later.length - 1));
  },
);

it.concurrent(
  'does not undo a disable with a probe that was in flight',
  async ({ mlnd, tenant, subscribe }) => {
    const { endpoint, webhook } = await paused({ tenant, subscribe }, { autoResume: true });
    const held = gate();
    await endpoint.answers(held).received(endpoint.requests.length + 1);
    await setActive(tenant, webhook, false);
    await becomes(tenant, webhook.path, { pausedAt: null });
    held.release(200);

    const refusals = 'SELECT FROM mlnd.commands WHERE webhook_id = $1 AND rejection IS NOT NULL';
    await tenant.rows(webhook, 1, { success: true });
    await atLeast(1, 'refusals', () => mlnd.sql(refusals, [webhook.id]));
    expect(await tenant.read(webhook.path)).toMatchObject({ isActive: false, lastRecoveryId: null });
  },
);

it.concurrent('gets past events that the endpoint never takes', async ({ mlnd, tenant, subscribe }) => {
  const { endpoint, webhook } = await paused({ tenant, subscribe }, { maxConcurrency: 1 });
  const refused = endpoint.requests[0].json.event_id;
  await tenant.emitTogether(...many(3));
  await routed(mlnd);
  endpoint.answers(({ json }) => (json.event_id === refused ? 400 : 200));
  await tenant.patch(webhook.path, { autoResume: true });

  await withStatus(tenant, webhook, 'delivered', 3);
  expect(await tenant.read(webhook.path)).toMatchObject({ isActive: true });
  expect(await tenant.history(webhook, { eventId: refused })).toHaveLength(1 + 3);

  // A recovery that is asked for leaves nothing out.
  const { lastRecoveryId } = await tenant.read(webhook.path);
  await becomes(tenant, `${webhook.path}/recoveries/${lastRecoveryId}`, { status: 'completed' });
  endpoint.answers(200);
  await recover(tenant, webhook);
  await withStatus(tenant, webhook, 'delivered', 4);
});

it('outlives the dispatcher', async ({ mlnd, tenant, subscribe }) => {
  const { endpoint, webhook } = await paused({ tenant, subscribe }, { autoResume: true });
  await mlnd.running('dispatcher')[0].kill();
  endpoint.answers(200);
  await mlnd.start('dispatcher');
  await withStatus(tenant, webhook, 'delivered', 1);
});
