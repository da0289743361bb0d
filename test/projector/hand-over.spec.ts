import { expect } from 'vitest';
import { projectorTest as it } from './projector-tests.js';

const isActive = async (projector) => (await projector.metric('mlnd_projector_active')) === 1;

it('fills the tables again after they are emptied or dropped under it', async ({ feed, mlnd }) => {
  feed.webhook().deliver(20);
  await feed.projected();
  const tables = await feed.digests();

  await mlnd.sql(`SET search_path = mlnd;
                  TRUNCATE checkpoints, webhooks, commands, notifications, events, attempts,
                    event_tallies, attempt_tallies, migrations`);
  await feed.projected();
  expect(await feed.digests()).toEqual(tables);

  await mlnd.sql('DROP SCHEMA mlnd CASCADE');
  await feed.projected();
  expect(await feed.digests()).toEqual(tables);
});

it('writes no batch onto checkpoints that another has moved, and goes on from theirs', async ({
  feed,
  mlnd,
}) => {
  const webhook = feed.webhook();
  await feed.projected();
  const [projector] = mlnd.running('projector');
  projector.freeze();
  webhook.command({ type: 'disabled' });
  await feed.producer.flushed();
  for (const { partition, offset } of await feed.kafka.offsets(['webhooks'], 'latest')) {
    const sql = "UPDATE mlnd.checkpoints SET log_offset = $2 WHERE topic = 'webhooks' AND log_partition = $1";
    await mlnd.sql(sql, [partition, offset]);
  }
  projector.thaw();
  webhook.change({ type: 'failuresCounted', activation: 1, count: 3, revision: 1 });
  await feed.projected();

  const [{ state }] = await feed.rows('webhooks', 'id = $1', webhook.id);
  expect(state).toMatchObject({ status: { kind: 'active' }, consecutiveFailures: 3 });
});

it('hands over to a standby when it is frozen or killed, with each attempt one row', async ({
  feed,
  mlnd,
}) => {
  const [first] = mlnd.running('projector');
  const second = await mlnd.start('projector');
  expect([await isActive(first), await isActive(second)]).toEqual([true, false]);

  const webhook = feed.webhook();
  const count = () => feed.count('attempts', 'webhook_id = $1', webhook.id);
  webhook.deliver(2000);
  await expect.poll(count).toBeGreaterThan(0);
  first.freeze();
  webhook.deliver(2000);
  await feed.projected();
  first.thaw();
  await expect.poll(() => isActive(first)).toBe(false);

  webhook.deliver(2000);
  await expect.poll(count).toBeGreaterThan(4000);
  await second.kill();
  webhook.deliver(2000);
  await feed.projected();
  expect([await count(), await feed.count('events', 'tenant_id = $1', webhook.tenantId)]).toEqual([
    8000, 8000,
  ]);
  await first.ready();
});
