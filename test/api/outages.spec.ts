import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startKafka } from '../../apps/cli/src/local/kafka.js';
import { startPostgres } from '../../apps/cli/src/local/postgres.js';
import { eventually } from '../support/eventually.js';
import { install } from '../support/installation.js';
import { gate, startReceiver } from '../support/receiver.js';
import { heldToReference } from './documented.js';

// These tests stop servers, so they have their own.
let folder, kafka, postgres, receiver, mlnd, tenant;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'mlnd-outages-'));
  [kafka, postgres, receiver] = await Promise.all([
    startKafka({ folder: join(folder, 'kafka') }),
    startPostgres({ folder: join(folder, 'postgres'), settings: { fsync: 'off' } }),
    startReceiver(),
  ]);
  mlnd = await install({ kafkaBrokers: kafka.brokers, postgresUrl: postgres.url, reaches: [receiver] });
  tenant = await heldToReference(mlnd, await mlnd.tenant());
});

afterAll(async () => {
  await mlnd?.close();
  process.kill(kafka.pid, 'SIGKILL');
  await Promise.all([kafka.ended, postgres.stop(), receiver.close()]);
  await rm(folder, { recursive: true });
});

const create = (url = receiver.origin, headers = {}) => tenant.post('/v1/webhooks', { url }, headers);
const expectRecovery = () => expect.poll(async () => (await create()).status).toBe(201);

it('answers 202 with the secret while the projector is stalled, and tells the end later', async () => {
  const endpoint = receiver.endpoint();
  const doomed = await tenant.createWebhook({ url: receiver.origin });
  const [projector] = mlnd.running('projector');
  const keyed = { 'idempotency-key': 'k' };

  projector.freeze();
  const answers = await Promise.all([
    create(endpoint.url, keyed),
    create(endpoint.url, keyed),
    tenant.delete(doomed.path),
    tenant.delete(doomed.path),
  ]);
  const statuses = () =>
    Promise.all(answers.map(async ({ headers }) => (await tenant.read(headers.get('location'))).status));
  expect(answers.map(({ status }) => status)).toEqual([202, 202, 202, 202]);
  expect(await statuses()).toEqual(Array(4).fill('pending'));
  expect((await (await mlnd.tenant()).get(answers[0].headers.get('location'))).status).toBe(404);

  projector.thaw();
  await expect
    .poll(async () => (await statuses()).sort((a, b) => a.localeCompare(b)))
    .toEqual([...Array(3).fill('applied'), 'rejected']);
  await tenant.post(`/v1/webhooks/${answers[0].body.webhookId}/test`);
  const [request] = await endpoint.received();
  expect(answers.slice(0, 2).map(({ body }) => request.isSignedWith(body.secret))).toEqual([true, true]);
});

it('answers 503 while Postgres is down, and outlasts it', async () => {
  await postgres.stop();
  for (const answer of [await tenant.get('/v1/webhooks'), await create(), await tenant.get('/readyz')]) {
    expect(answer.status).toBe(503);
  }
  postgres = await startPostgres({ folder: join(folder, 'postgres'), port: postgres.port });
  await expectRecovery();
});

it('answers 503 to a change or an event while Kafka is silent, and still serves reads', async () => {
  const producer = await heldToReference(mlnd, await mlnd.tenant(undefined, { scope: 'events:publish' }));
  const publish = async () => (await producer.post('/v1/events', producer.event())).status;
  process.kill(kafka.pid, 'SIGSTOP');
  const [change, read, published] = await Promise.all([create(), tenant.get('/v1/webhooks'), publish()]);
  process.kill(kafka.pid, 'SIGCONT');
  expect([change.status, change.headers.get('retry-after'), read.status]).toEqual([503, '1', 200]);
  expect(published).toBe(503);
  await expect.poll(publish).toBe(202);
  await expectRecovery();
});

it('finishes a request that is under way when it is told to stop', async () => {
  const held = gate();
  const endpoint = receiver.endpoint(held);
  const { path } = await tenant.createWebhook({ url: endpoint.url });
  const answer = tenant.post(`${path}/test`);
  await endpoint.received();

  const exited = mlnd.running('api')[0].stop();
  await eventually(() => expect(fetch(`${mlnd.url}/healthz`)).rejects.toThrow('fetch failed'));
  held.release(200);
  expect((await answer).body).toMatchObject({ success: true });
  expect(await exited).toBe(0);
});
