import { setTimeout as sleep } from 'node:timers/promises';
import { TOPICS } from '@mlnd/kafka';
import { expect } from 'vitest';
import { projectorTest as it } from './projector-tests.js';

const schemasOf = async (mlnd) =>
  (await mlnd.sql("SELECT nspname FROM pg_namespace WHERE nspname LIKE 'mlnd%' ORDER BY 1")).map(
    (row) => row.nspname,
  );

it('mends damaged tables to what they were, and writes to no topic', async ({ feed, mlnd }) => {
  const webhook = feed.webhook();
  webhook.change({ type: 'paused', activation: 1, count: 10, reason: 'ten in a row' });
  await feed.projected();
  webhook.command({ type: 'notificationRead', activation: 1 });
  webhook.deliver(1200);
  await feed.projected();
  const [tables, ends] = [await feed.digests(), await feed.kafka.offsets(TOPICS, 'latest')];
  const indexes = () => mlnd.sql("SELECT indexdef FROM pg_indexes WHERE schemaname = 'mlnd' ORDER BY 1");
  const migrated = await indexes();
  await mlnd.sql("UPDATE mlnd.attempts SET outcome = 'failed'; DROP TABLE mlnd.notifications");

  const { code, stderr } = await mlnd.run(['rebuild']);
  expect(code).toBe(0);
  expect(stderr).toContain('100% | 2403 of 2403 records');
  expect(await feed.digests()).toEqual(tables);
  expect(await indexes()).toEqual(migrated);
  expect(await feed.kafka.offsets(TOPICS, 'latest')).toEqual(expect.arrayContaining(ends));
  expect(await schemasOf(mlnd)).toEqual(['mlnd']);
});

it('refuses a second rebuild, and harms nothing when it is killed', async ({ feed, mlnd }) => {
  const webhook = feed.webhook();
  await feed.projected();
  // Keeps the first rebuild from its swap.
  const release = await feed.hold('LOCK mlnd.checkpoints IN ROW EXCLUSIVE MODE');
  const first = mlnd.spawn(['rebuild']);
  await expect.poll(() => schemasOf(mlnd)).toContain('mlnd_shadow');

  expect(await mlnd.run(['rebuild'])).toMatchObject({
    code: 1,
    stderr: 'mlnd: Another rebuild is running\n',
  });
  expect(await first.kill()).toBeNull();
  await release();
  webhook.deliver(5);
  await feed.projected();
  expect(await feed.count('attempts', 'webhook_id = $1', webhook.id)).toBe(5);
});

it('takes no answer back under load, and the live projector goes on in the new tables', async ({
  feed,
  mlnd,
}) => {
  const webhook = feed.webhook();
  await feed.projected();
  const rebuild = mlnd.spawn(['rebuild']);
  const seen = { attempts: [], failures: [] };
  let rounds = 0;
  while (rebuild.isRunning) {
    webhook.deliver(10);
    webhook.change({ type: 'failuresCounted', activation: 1, count: ++rounds, revision: rounds });
    seen.attempts.push(await feed.count('attempts'));
    seen.failures.push((await feed.rows('webhooks', 'id = $1', webhook.id))[0].state.consecutiveFailures);
    await sleep(5);
  }
  expect(await rebuild.exited).toBe(0);
  for (const answers of Object.values(seen)) expect(answers).toEqual(answers.toSorted((a, b) => a - b));

  webhook.deliver(10);
  await feed.projected();
  expect(await feed.count('attempts', 'webhook_id = $1', webhook.id)).toBe(10 * rounds + 10);
  expect(await feed.count('events', 'tenant_id = $1', webhook.tenantId)).toBe(10 * rounds + 10);
  expect(await schemasOf(mlnd)).toEqual(['mlnd']);
});
