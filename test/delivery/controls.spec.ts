import { describe, expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { gate } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';

const CHANGES_A_DAY = 10;
const it = testsOn({ settings: { MLND_LOG_LEVEL: 'debug', MLND_TENANT_CHANGE_LIMIT: `${CHANGES_A_DAY}` } });

describe.concurrent('a secret', () => {
  it('stops at once when rotated: the next attempt has the current secret and URL', async ({
    tenant,
    receiver,
    subscribe,
  }) => {
    const [held, moved] = [gate(), receiver.endpoint()];
    const { endpoint, webhook } = await subscribe(held);
    await tenant.emit();
    await endpoint.received();
    const { status, body } = await tenant.post(`${webhook.path}/rotate-secret`);
    await tenant.patch(webhook.path, { url: moved.url });
    held.release(503);
    const [retry] = await moved.received();

    expect(status).toBe(200);
    expect([webhook.secret, body.secret].map((secret) => retry.isSignedWith(secret))).toEqual([false, true]);
    expect(retry.body).toEqual(endpoint.requests[0].body);
  });

  it('may be chosen by the tenant, on create and on rotation', async ({ tenant, subscribe }) => {
    const secrets = ['a', 'b'].map((letter) => `whsec_${letter.repeat(32)}`);
    const { endpoint, webhook } = await subscribe(200, { secret: secrets[0] });
    await tenant.emit();
    await endpoint.received();
    await tenant.post(`${webhook.path}/rotate-secret`, { secret: secrets[1] });
    await tenant.emit();
    const requests = await endpoint.received(2);
    expect(requests.map((request, index) => request.isSignedWith(secrets[index]))).toEqual([true, true]);
  });

  it('is shown once, and like a header value is in no topic, table or log', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { webhook } = await subscribe([503, 404], {
      headers: { Authorization: 'header-value-of-the-tenant' },
    });
    await tenant.emit({ data: { message_id: 'm', state_version: 1, subject: 'words-of-the-payload' } });
    const [row] = await tenant.rows(webhook, 2);
    const { secret } = (await tenant.post(`${webhook.path}/rotate-secret`)).body;

    const paths = ['/v1/webhooks', webhook.path, `${webhook.path}/deliveries/${row.publicId}`];
    const records = await mlnd.kafka.read(...(await mlnd.kafka.topics()));
    const tables = await mlnd.sql(`
      SELECT query_to_xml(format('TABLE %I.%I', schemaname, tablename), false, false, '')::text AS rows
      FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`);
    const logs = mlnd.processes.map(({ stdout, stderr }) => stdout + stderr).join();
    const places = [
      JSON.stringify(await Promise.all(paths.map((path) => tenant.read(path)))),
      records.map(({ value }) => value).join(),
      tables.map(({ rows }) => rows).join(),
    ];

    for (const place of places) expect(place).toContain(webhook.id);
    for (const hidden of [webhook.secret.slice(6), secret.slice(6), 'header-value-of-the-tenant']) {
      expect([...places, logs].map((place) => place.includes(hidden))).toEqual([false, false, false, false]);
    }
    expect(logs).toContain('Ready');
    expect(logs).not.toMatch(new RegExp(`words-of-the-payload|${tenant.token}`));
  });
});

it('refuses a change beyond the daily limit of its tenant, but no test or delete', async ({
  mlnd,
  tenant,
  subscribe,
}) => {
  const { webhook } = await subscribe();
  for (let made = 1; made < CHANGES_A_DAY; made++) {
    expect((await tenant.patch(webhook.path, { description: `${made}` })).status).toBe(200);
  }
  const { status, headers, body } = await tenant.post(`${webhook.path}/rotate-secret`);
  expect([status, body.detail]).toEqual([429, expect.stringContaining(`${CHANGES_A_DAY} a day`)]);
  expect(Number(headers.get('retry-after'))).toBeCloseTo(86_400 / CHANGES_A_DAY, -3);

  expect((await tenant.post(`${webhook.path}/test`)).body.success).toBe(true);
  expect((await tenant.delete(webhook.path)).status).toBe(204);
  await (await mlnd.tenant()).createWebhook({ url: webhook.url });
});

describe.concurrent('a test', () => {
  it('is one real, signed attempt, which says that real events would arrive', async ({
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe(204);
    const { status, body } = await tenant.post(`${webhook.path}/test`, { eventType: 'message.bounced' });

    expect(status).toBe(200);
    expect(body).toMatchObject({ success: true, statusCode: 204, errorMessage: null, wouldReceive: true });
    expect(endpoint.requests).toMatchObject([{ json: { test: true, event_type: 'message.bounced' } }]);
    expect(endpoint.requests[0].isSignedWith(webhook.secret)).toBe(true);
    expect(await tenant.history(webhook)).toMatchObject([{ trigger: 'test', success: true }]);
  });

  it('that fails is not counted, and not retried by us or on request', async ({ tenant, subscribe }) => {
    const { webhook } = await subscribe(503, { pauseThreshold: 1 });
    const { body } = await tenant.post(`${webhook.path}/test`);
    const [row] = await tenant.history(webhook);

    expect(body).toMatchObject({ success: false, statusCode: 503, errorMessage: 'Service Unavailable' });
    expect(row).toMatchObject({ outcome: 'failed', nextAttemptAt: null });
    expect((await tenant.post(`${webhook.path}/deliveries/${row.publicId}/retry`)).status).toBe(409);
    const changed = await tenant.patch(webhook.path, { description: 'after the test' });
    expect(changed.body).toMatchObject({ isActive: true, consecutiveFailures: 0 });
  });

  it('is sent while paused, says so, and leaves the pause alone', async ({ tenant, subscribe }) => {
    const { webhook } = await subscribe([404, 200], { pauseThreshold: 1 });
    await tenant.emit();
    await eventually(async () => expect(await tenant.read(webhook.path)).toMatchObject({ isActive: false }));

    const { body } = await tenant.post(`${webhook.path}/test`);
    expect(body).toMatchObject({
      success: true,
      wouldReceive: false,
      reason: expect.stringMatching(/paused/),
    });
    const changed = await tenant.patch(webhook.path, { description: 'after the test' });
    expect(changed.body).toMatchObject({ isActive: false, consecutiveFailures: 1 });
  });

  it('names the filter that would turn such an event away', async ({ tenant, subscribe }) => {
    const { webhook } = await subscribe(200, { domainScope: 'selected', domains: ['acme.example'] });
    const { body } = await tenant.post(`${webhook.path}/test`, { domain: 'other.example' });
    expect(body).toMatchObject({
      success: true,
      wouldReceive: false,
      reason: expect.stringMatching(/domain/),
    });
  });
});

describe.concurrent('an attempt', () => {
  it("shows its payload, the start of the response and its delivery's other attempts", async ({
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe([{ status: 503, body: 'busy '.repeat(2000) }, 200]);
    await tenant.emit();
    const [first, second] = await tenant.rows(webhook, 2);

    await eventually(async () =>
      expect(await tenant.read(`${webhook.path}/deliveries/${first.publicId}`)).toMatchObject({
        ...first,
        payload: endpoint.requests[0].body.toString(),
        responseExcerpt: 'busy '.repeat(2000).slice(0, 4096),
        hops: [],
        otherAttempts: [second],
      }),
    );
  });

  it('is retried on request with its original data if it failed, and not if it succeeded', async ({
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe([404, 200]);
    const retry = async ({ publicId }) =>
      (await tenant.post(`${webhook.path}/deliveries/${publicId}/retry`)).status;
    await tenant.emit();
    const [failed] = await tenant.rows(webhook, 1);
    expect(await retry(failed)).toBe(202);
    const rows = await tenant.rows(webhook, 2);

    expect(rows).toMatchObject([failed, { attemptNumber: 2, trigger: 'manual', success: true }]);
    expect(endpoint.requests[1]).toMatchObject({
      body: endpoint.requests[0].body,
      headers: { 'x-mlnd-attempt': '2' },
    });
    expect(await retry(rows[1])).toBe(409);
    await eventually(async () =>
      expect(await tenant.read(webhook.path)).toMatchObject({ consecutiveFailures: 0 }),
    );
  });
});
