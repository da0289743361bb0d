import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startPostgres } from '../../apps/cli/src/local/postgres.js';
import { install } from '../support/installation.js';
import { freePort } from '../../apps/cli/src/local/ports.js';
import { Feed } from './feed.js';

it('outlasts Postgres, says so in /readyz, and stops on SIGTERM while it is down', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'mlnd-outage-'));
  const options = { folder, port: await freePort(), settings: { fsync: 'off', shared_buffers: '16MB' } };
  let postgres = await startPostgres(options);
  onTestFinished(() => postgres.stop().then(() => rm(folder, { recursive: true })));
  const mlnd = await install({ roles: ['projector'], postgresUrl: postgres.url });
  onTestFinished(() => mlnd.close());
  const feed = await Feed.to(mlnd);
  onTestFinished(() => feed.close());
  const [projector] = mlnd.running('projector');
  const problems = async () => (await projector.readyz()).problems.join();

  const webhook = feed.webhook();
  webhook.deliver(3000);
  await expect.poll(() => feed.count('attempts')).toBeGreaterThan(0);
  await postgres.stop();
  webhook.deliver(1000);
  await expect
    .poll(problems)
    .toMatch(/postgres: unusable.*projection: interrupted|projection: interrupted.*postgres/);

  postgres = await startPostgres(options);
  await feed.projected();
  expect([await feed.count('events'), await feed.count('attempts')]).toEqual([4000, 4000]);
  await projector.ready();

  await postgres.stop();
  await expect.poll(problems).toContain('projection: interrupted');
  expect(await projector.stop()).toBe(0);
});
