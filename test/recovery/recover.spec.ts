import { expect } from 'vitest';
import { it, refusalIn } from '../api/documented.js';
import { gate } from '../support/receiver.js';
import {
  becomes,
  eventsOf,
  idsIn,
  many,
  miss,
  recover,
  resumeAndRecover,
  routed,
  setActive,
  withStatus,
} from './stories.js';

const completed = (tenant, path) => becomes(tenant, path, { status: 'completed' });

it.concurrent(
  'sends exactly what failed or was missed, and then nothing',
  async ({ mlnd, tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe(200, { pauseThreshold: 2 });
    await tenant.emitTogether(...many(5));
    await tenant.rows(webhook, 5);
    endpoint.answers(404);
    await tenant.emitTogether(...many(2));
    await becomes(tenant, webhook.path, { isActive: false });
    await tenant.emitTogether(...many(250));
    await routed(mlnd);
    const failed = await withStatus(tenant, webhook, 'failed', 2);
    const undelivered = await withStatus(tenant, webhook, 'undelivered', 252);
    expect(idsIn(endpoint.requests.slice(5))).toEqual(failed.map(({ eventId }) => eventId as string).sort());
    expect((await tenant.read(`${webhook.path}/stats`)).undelivered).toBe(252);

    endpoint.answers(200);
    const { body } = await tenant.post(`${webhook.path}/resume`, { recover: true });
    expect(body).toMatchObject({ isActive: true, lastRecoveryId: body.recoveryId });
    const first = `${webhook.path}/recoveries/${body.recoveryId}`;
    expect(await completed(tenant, first)).toMatchObject({ queued: 252, stoppedReason: null });
    const resent = endpoint.requests.slice(7);
    expect(idsIn(resent)).toEqual(undelivered.map(({ eventId }) => eventId as string).sort());
    expect(resent.every((request) => request.isSignedWith(webhook.secret))).toBe(true);
    expect(resent.map(({ body }) => body)).toContainEqual(endpoint.requests[5].body);
    expect((await tenant.history(webhook)).slice(7)).toMatchObject(
      many(252).fill({ trigger: 'recovery', attemptNumber: 1, outcome: 'delivered' }),
    );

    expect(await completed(tenant, await recover(tenant, webhook))).toMatchObject({ queued: 0 });
    expect(endpoint.requests).toHaveLength(259);
    expect(await tenant.read(first)).toMatchObject({ status: 'completed', queued: 252 });
    expect(await eventsOf(tenant, webhook, { status: 'delivered' })).toHaveLength(257);
  },
);

it.concurrent(
  'stops when the endpoint dies again, and the next one sends the rest',
  async ({ mlnd, tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe([...many(20).fill(200), 503]);
    await miss(mlnd, tenant, webhook, many(300));

    const stopped = await becomes(tenant, await resumeAndRecover(tenant, webhook), { status: 'stopped' });
    expect(stopped.stoppedReason).toBe(
      'The webhook was paused: 10 attempts failed in a row; the last: 503 Service Unavailable',
    );
    await withStatus(tenant, webhook, 'undelivered', 280);

    endpoint.answers(200);
    await completed(tenant, await resumeAndRecover(tenant, webhook));
    await withStatus(tenant, webhook, 'delivered', 300);
    expect(await tenant.history(webhook, { success: true })).toHaveLength(300);
  },
);

it.concurrent(
  'runs one at a time, and starts nothing after a cancel',
  async ({ mlnd, tenant, subscribe }) => {
    const held = gate();
    const { endpoint, webhook } = await subscribe(held, { maxConcurrency: 4 });
    await miss(mlnd, tenant, webhook, many(10));
    expect((await tenant.post(`${webhook.path}/recover`)).status).toBe(409);
    await setActive(tenant, webhook, true);
    await tenant.emitTogether(...many(4));
    await endpoint.received(4);

    // Its first page waits in the lane, behind the four live events.
    const path = await recover(tenant, webhook);
    await becomes(tenant, path, { status: 'running', queued: 4 });
    expect((await tenant.post(`${webhook.path}/recover`)).status).toBe(409);
    expect((await tenant.post(`${webhook.path}/resume`, { recover: true })).status).toBe(409);
    const cancelled = { status: 200, body: { status: 'stopped', stoppedReason: 'It was cancelled' } };
    expect(await tenant.delete(path)).toMatchObject(cancelled);
    expect(await tenant.delete(path)).toMatchObject(cancelled);

    held.release(200);
    await tenant.emit();
    expect(await tenant.rows(webhook, 5)).toMatchObject(many(5).fill({ trigger: 'event' }));
    await withStatus(tenant, webhook, 'missed', 10);
  },
);

it.concurrent('sends delivered events again if asked, within its period', async ({ tenant, subscribe }) => {
  const { endpoint, webhook } = await subscribe();
  for (const count of [1, 2, 3]) {
    await tenant.emit();
    await withStatus(tenant, webhook, 'delivered', count);
  }
  const [third, second] = await eventsOf(tenant, webhook);

  const period = { since: second.createdAt, until: third.createdAt };
  expect(await completed(tenant, await recover(tenant, webhook, period))).toMatchObject({ queued: 0 });
  const again = await recover(tenant, webhook, { ...period, includeDelivered: true });
  expect(await completed(tenant, again)).toMatchObject({ queued: 1, ...period });
  expect(idsIn(endpoint.requests.slice(3))).toEqual([second.eventId]);
});

it.concurrent(
  'follows the current filters, and never reaches before the creation',
  async ({ mlnd, tenant, subscribe }) => {
    await tenant.emit({ type: 'message.failed' });
    await routed(mlnd);
    const { endpoint, webhook } = await subscribe(200, { eventTypes: ['message.deferred'] });
    await tenant.emitTogether({ type: 'message.failed' }, { type: 'message.complained' });
    await routed(mlnd);
    await tenant.patch(webhook.path, { eventTypes: ['message.failed'] });

    const path = await recover(tenant, webhook, { since: '2000-01-01', until: '9999-01-01' });
    expect(await completed(tenant, path)).toMatchObject({ queued: 1, since: webhook.createdAt });
    expect(endpoint.requests.map(({ json }) => json.event_type)).toEqual(['message.failed']);
  },
);

it.concurrent('is stopped by disabling the webhook', async ({ mlnd, tenant, subscribe }) => {
  const { webhook } = await subscribe(200, { rateLimit: 1 });
  await miss(mlnd, tenant, webhook, many(200));
  const path = await resumeAndRecover(tenant, webhook);
  await tenant.rows(webhook, 2);
  await setActive(tenant, webhook, false);

  const recovery = await tenant.read(path);
  expect(recovery).toMatchObject({ status: 'stopped', stoppedReason: 'The webhook was disabled' });
  // The rate limit holds back what is queued, and not only what is sent.
  expect(recovery.queued).toBeLessThanOrEqual(
    (Date.parse(recovery.endedAt) - Date.parse(recovery.startedAt)) / 1000 + 1,
  );
});

it.concurrent('refuses bad input by its field', async ({ tenant, subscribe }) => {
  const { webhook } = await subscribe();
  for (const [field, body] of [
    ['since', { includeDelivered: true }],
    ['since', { since: '2027-01-02', until: '2027-01-01' }],
    ['until', { until: '2027-02-30' }],
    ['includeDelivered', { includeDelivered: 'yes' }],
    ['all', { all: true }],
  ]) {
    expect(refusalIn(await tenant.post(`${webhook.path}/recover`, body))).toEqual({ status: 400, field });
  }
  for (const [field, query] of [
    ['status', 'events?status=lost'],
    ['cursor', 'events?cursor=WzEsIngiXQ'],
    ['since', 'stats?since=%00'],
  ]) {
    expect(refusalIn(await tenant.get(`${webhook.path}/${query}`))).toEqual({ status: 400, field });
  }
  for (const query of [
    'events?since=9999-12-31',
    'events?until=0000-01-01',
    'stats?since=0000-01-01',
    'stats?since=9999-12-31',
  ]) {
    expect((await tenant.get(`${webhook.path}/${query}`)).status).toBe(200);
  }
  expect((await tenant.get(`${webhook.path}/recoveries/rec_${'0'.repeat(24)}`)).status).toBe(404);
  expect((await tenant.read(webhook.path)).lastRecoveryId).toBeNull();
});
