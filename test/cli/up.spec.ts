import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { eventually } from '../support/eventually.js';
import { prepareInstallation } from '../support/installation.js';
import { startReceiver } from '../support/receiver.js';
import { Tenant } from '../support/tenant.js';
import { childrenOf, printed, survivorsOf, workplace } from './workplace.js';

const PANEL_LINK = /\/#token=(\S+)\n/;

it('runs everything from nothing, and finds it all again after kill -9', { timeout: 400_000 }, async () => {
  const { folder, url, spawn, run } = await workplace();
  const receiver = await startReceiver();
  onTestFinished(() => receiver.close());
  await writeFile(join(folder, 'ca.pem'), receiver.ca);
  const settings = {
    NODE_EXTRA_CA_CERTS: 'ca.pem',
    MLND_EGRESS_ALLOW: `127.0.0.1:${receiver.port}`,
    MLND_TOPIC_PREFIX: 'mine.',
  };
  const emitSample = () => run(['emit', '--sample', 'message.bounced', '--tenant', 'acme']);

  const first = spawn(['up'], settings);
  const [, linkToken] = await printed(first, PANEL_LINK);
  expect(await first.readyz()).toEqual({ status: 200, problems: [] });
  for (const role of ['api', 'dispatcher', 'projector']) {
    expect(await first.metric('process_resident_memory_bytes', { role })).toBeGreaterThan(0);
  }
  expect((await first.metrics()).match(/^# TYPE process_resident_memory_bytes/gm)).toHaveLength(1);
  for (const secret of ['.', 'jwt-secret', 'master-key', 'running.json', 'postgres/password']) {
    expect((await stat(join(folder, '.mlnd', secret))).mode & 0o077).toBe(0);
  }
  expect((await run(['up'])).stderr).toMatch(/^mlnd: The data folder .* is already in use.*\n$/);

  const endpoint = receiver.endpoint();
  const webhook = await new Tenant({ url }, 'acme', linkToken).createWebhook({ url: endpoint.url });
  const tenant = new Tenant({ url }, 'acme', (await run(['token', '--tenant', 'acme'])).stdout.trim());
  expect((await emitSample()).code).toBe(0);
  const [row] = await tenant.rows(webhook, 1);
  expect((await run(['migrate'])).code).toBe(0);

  const orphans = childrenOf(first);
  expect(orphans).toHaveLength(5);
  await first.kill();
  await eventually(() => expect(survivorsOf(orphans)).toEqual([]));
  expect((await emitSample()).stderr).toContain('KAFKA_BROKERS is not set');

  const second = spawn(['up'], settings);
  await printed(second, PANEL_LINK);
  expect((await run(['rebuild'])).code).toBe(0);
  expect(await tenant.history(webhook)).toContainEqual(row);
  await emitSample();
  const later = await eventually(() => {
    const arrival = endpoint.requests.find(({ json }) => json.event_id !== row.eventId);
    expect(arrival).toBeDefined();
    return arrival;
  });
  expect(later.isSignedWith(webhook.secret)).toBe(true);

  const children = childrenOf(second);
  process.kill(second.pid, 'SIGINT');
  expect(await second.exited).toBe(0);
  expect(survivorsOf(children)).toEqual([]);
  expect(second.stderr.match(/"msg":"Stopped"/g)).toHaveLength(3);
});

it('uses the servers that it is given, and stops with the reason when a role dies', async () => {
  const mlnd = await prepareInstallation();
  onTestFinished(() => mlnd.close());
  const up = mlnd.spawn(['up']);
  await printed(up, PANEL_LINK);
  const roles = childrenOf(up);
  expect(roles).toHaveLength(3);
  expect(existsSync(join(mlnd.env.MLND_DATA_DIR, 'master-key'))).toBe(false);

  process.kill(roles.find(({ args }) => args.endsWith('projector/main.js')).pid, 'SIGKILL');
  expect(await up.exited).toBe(1);
  expect(up.stderr).toContain('mlnd: The projector ended with SIGKILL');
  expect(survivorsOf(roles)).toEqual([]);
});

it.each(['PORT', 'MLND_OPS_PORT'])(
  'refuses a busy %s in one line, before any server starts',
  async (setting) => {
    const { folder, run } = await workplace();
    const squatter = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void squatter.close());
    await once(squatter, 'listening');
    const { port } = squatter.address();

    expect(await run(['up'], { [setting]: `${port}` })).toEqual({
      code: 1,
      stdout: '',
      stderr: `mlnd: Port ${port} on 127.0.0.1 is already in use: set ${setting} to a free one\n`,
    });
    expect(existsSync(join(folder, '.mlnd', 'kafka'))).toBe(false);
  },
);
