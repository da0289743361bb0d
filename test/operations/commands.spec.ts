import kafkajs from 'kafkajs';
import { expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { retryAfter } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';

const it = testsOn();

async function json(mlnd, ...args) {
  const { code, stdout, stderr } = await mlnd.run([...args, '--json']);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return JSON.parse(stdout);
}

/** A webhook that has paused on its first event. Its endpoint works from then on. */
async function pausedWebhook({ tenant, subscribe }) {
  const { webhook, endpoint } = await subscribe([404, 200], { pauseThreshold: 1 });
  await tenant.emit();
  const { pausedAt } = await eventually(async () => {
    const now = await tenant.read(webhook.path);
    expect(now.isActive).toBe(false);
    return now;
  });
  return { ...webhook, endpoint, pausedAt };
}

it('prints dead letters with their reasons, and as values that can be fixed and emitted', async ({
  mlnd,
  tenant,
  subscribe,
}) => {
  const { endpoint } = await subscribe();
  const pretty = JSON.stringify(tenant.event({ product: 'postal' }), null, 2).replaceAll('\n', '\r\n');
  const compact = JSON.stringify(tenant.event({ product: 'postal' })).replace('"data":{', '$&"n":1.0,');
  await mlnd.kafka.publish([pretty, null, compact], { partition: 0 });
  await eventually(async () => expect(await mlnd.kafka.read('events.dead')).toHaveLength(3));

  const letters = (await mlnd.run(['dead-letters'])).stdout.trimEnd().split('\n');
  expect(letters.map((line) => JSON.parse(line))).toMatchObject([
    { reason: 'product must be transactional or marketing', value: pretty, origin: { partition: 0 } },
    { reason: 'event is empty', value: '' },
    { value: compact, size: compact.length },
  ]);
  expect(await mlnd.run(['dead-letters', '--since', '2999-01-01T00:00:00Z'])).toMatchObject({
    code: 0,
    stdout: '',
  });

  const { stdout: values, stderr } = await mlnd.run(['dead-letters', '--values']);
  expect(stderr).toMatch(/^mlnd: left out .*events\/0@\d+: event is empty\n$/);
  expect(values.trimEnd().split('\n')).toHaveLength(2);
  const emitted = await mlnd.run(['emit', '-'], {}, values.replaceAll('postal', 'marketing'));
  expect(emitted).toMatchObject({ code: 0, stdout: 'Published 2 events\n' });
  expect((await endpoint.received(2)).map(({ body }) => body).join()).toContain('"n":1.0');
});

it('resumes and recovers the paused webhooks that are selected, and no disabled one', async ({
  mlnd,
  tenant,
  subscribe,
}) => {
  const earlier = await pausedWebhook({ tenant, subscribe });
  const later = await pausedWebhook({ tenant, subscribe });
  const { webhook: disabled } = await subscribe();
  await tenant.patch(disabled.path, { isActive: false });
  const selection = ['--tenant', tenant.id, '--paused-since', later.pausedAt];

  expect(await json(mlnd, 'webhooks', 'list', '--tenant', tenant.id)).toMatchObject([
    { id: earlier.id, status: 'paused', pausedReason: expect.stringContaining('404') },
    { id: later.id, status: 'paused', pausedAt: later.pausedAt },
    { id: disabled.id, status: 'disabled' },
  ]);
  const { stdout } = await mlnd.run(['webhooks', 'resume', ...selection, '--dry-run']);
  expect(stdout.match(/wh_\w+/g)).toEqual([later.id]);

  expect(await json(mlnd, 'webhooks', 'resume', ...selection, '--recover')).toEqual([
    { id: later.id, tenantId: tenant.id, resumed: true, reason: null },
  ]);
  const [failed, recovered] = await later.endpoint.received(2);
  expect(recovered.json.event_id).toBe(failed.json.event_id);

  expect((await mlnd.run(['webhooks', 'resume'])).stdout).toMatch(/Resumed 1 webhook\n$/);
  expect(await tenant.read(earlier.path)).toMatchObject({ isActive: true });
  expect(await tenant.read(disabled.path)).toMatchObject({ isActive: false });
});

it('leaves alone a webhook that its tenant disables after the listing', async ({
  mlnd,
  tenant,
  subscribe,
}) => {
  const webhook = await pausedWebhook({ tenant, subscribe });
  await mlnd.running('dispatcher')[0].stop();
  expect(await tenant.patch(webhook.path, { isActive: false })).toMatchObject({ status: 202 });
  const resuming = json(mlnd, 'webhooks', 'resume', '--tenant', tenant.id);
  await eventually(async () =>
    expect((await mlnd.kafka.read('commands')).map(({ head }) => head)).toContainEqual(
      expect.objectContaining({ type: 'resume', webhookId: webhook.id }),
    ),
  );

  await mlnd.start('dispatcher');
  expect(await resuming).toMatchObject([{ resumed: false, reason: expect.stringContaining('disabled') }]);
  expect(await tenant.read(webhook.path)).toMatchObject({ isActive: false });
});

it('is healthy while a retry waits, and says what is behind once the roles have stopped', async ({
  mlnd,
  tenant,
  subscribe,
}) => {
  // Lets the test publish an event that seems to have waited for ten minutes.
  const name = `${mlnd.env.MLND_TOPIC_PREFIX}events`;
  const configEntries = [{ name: 'message.timestamp.type', value: 'CreateTime' }];
  await mlnd.kafka.administer((admin) =>
    admin.alterConfigs({ resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name, configEntries }] }),
  );
  const { webhook } = await subscribe(retryAfter(7200));
  await pausedWebhook({ tenant, subscribe });
  await tenant.rows(webhook, 1);
  expect(await json(mlnd, 'status')).toMatchObject({
    healthy: true,
    dispatchers: 1,
    projectorActive: true,
    webhooks: { paused: 1 },
    waitingRetries: 1,
    lag: expect.arrayContaining([{ reader: 'sender', topic: 'retry.1h', records: 1, overdueSeconds: 0 }]),
  });

  await Promise.all([...mlnd.running('dispatcher'), ...mlnd.running('projector')].map((each) => each.stop()));
  await mlnd.kafka.publish(tenant.event(), { timestamp: `${Date.now() - 600_000}` });

  const { code, stdout } = await mlnd.run(['status']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^Unhealthy\n- No dispatcher is running\n- No projector is active\n/);
  expect(stdout).toMatch(/^- The router is 6\d\d s behind in events$/m);
  expect(stdout).toMatch(/^router +events +1 +6\d\d s$/m);
  expect(stdout).toMatch(/^projector +events +[1-9]/m);
});
