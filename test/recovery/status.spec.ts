import { expect } from 'vitest';
import { heldToReference } from '../api/documented.js';
import { gate, retryAfter } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';
import {
  becomes,
  eventsOf,
  many,
  miss,
  recover,
  resumeAndRecover,
  setActive,
  withStatus,
} from './stories.js';

const it = testsOn();

it.concurrent(
  'is pending in flight and on a ladder, and a recovery leaves those alone',
  async ({ tenant, subscribe }) => {
    const held = gate();
    const { endpoint, webhook } = await subscribe([retryAfter(3600), held]);
    await tenant.emit();
    await tenant.rows(webhook, 1);
    await tenant.emit();
    await endpoint.received(2);
    await withStatus(tenant, webhook, 'pending', 2);

    await becomes(tenant, await recover(tenant, webhook), { status: 'completed', queued: 0 });
    held.release(200);
    await withStatus(tenant, webhook, 'delivered', 1);
    expect(await eventsOf(tenant, webhook)).toMatchObject([{ status: 'delivered' }, { status: 'pending' }]);
  },
);

it.concurrent(
  'stays missed after a plain resume, and each recovered event has a whole ladder',
  async ({ mlnd, tenant, subscribe }) => {
    const { webhook } = await subscribe([503, 200]);
    await miss(mlnd, tenant, webhook, many(1));
    await setActive(tenant, webhook, true);
    await withStatus(tenant, webhook, 'missed', 1);

    await recover(tenant, webhook);
    expect(await tenant.rows(webhook, 2)).toMatchObject([
      { trigger: 'recovery', attemptNumber: 1, outcome: 'retrying' },
      { trigger: 'recovery', attemptNumber: 2, outcome: 'delivered' },
    ]);
  },
);

it.concurrent('is missed while it has no row and is from before a resume', async ({ tenant, subscribe }) => {
  const held = gate();
  const { endpoint, webhook } = await subscribe(held);
  await tenant.emit();
  await endpoint.received(1);
  await setActive(tenant, webhook, false);
  await setActive(tenant, webhook, true);
  await withStatus(tenant, webhook, 'missed', 1);
  held.release(200);
  await withStatus(tenant, webhook, 'delivered', 1);
});

it.concurrent('is delivered after a manual retry or a replay gets through', async ({ tenant, subscribe }) => {
  const { webhook } = await subscribe([404, 404, 200]);
  await tenant.emit();
  const [attempt] = await tenant.rows(webhook, 1);
  await tenant.emit({
    type: 'inbound.received',
    product: 'inbound',
    data: { message_id: 'm', to: ['a@b.c'] },
  });
  await withStatus(tenant, webhook, 'failed', 2);

  await tenant.post(`${webhook.path}/deliveries/${attempt.publicId}/retry`);
  await tenant.post('/v1/inbound/m/replay', { webhookId: webhook.id });
  await withStatus(tenant, webhook, 'delivered', 2);
  expect(await eventsOf(tenant, webhook, { status: 'undelivered' })).toEqual([]);
  expect(await eventsOf(tenant, webhook, { eventType: 'inbound.received' })).toMatchObject([
    { messageId: 'm' },
  ]);
});

it.concurrent('recovers large events in several pages', async ({ mlnd, tenant, subscribe }) => {
  const { endpoint, webhook } = await subscribe();
  await setActive(tenant, webhook, false);
  const data = { message_id: 'm', state_version: 1, text: 'x'.repeat(900_000) };
  for (const _ of many(24)) await tenant.emit({ data });
  await miss(mlnd, tenant, webhook, many(1));

  await becomes(tenant, await resumeAndRecover(tenant, webhook), { status: 'completed', queued: 25 });
  expect(endpoint.requests).toHaveLength(25);
  const pages = (await mlnd.kafka.read('webhooks')).filter(({ key }) => key.startsWith(`${webhook.id}/rec_`));
  expect(pages.map(({ head }) => head.facts[0].progress.queued)).toEqual([18, 25]);
});

it.concurrent(
  'counts attempts in all and in buckets, to the millisecond of since',
  async ({ mlnd, tenant, subscribe }) => {
    await heldToReference(mlnd, tenant);
    const { webhook } = await subscribe([200, 503, 200, 404, 503], { pauseThreshold: 2 });
    const stats = (since?) => tenant.read(`${webhook.path}/stats${since ? `?since=${since}` : ''}`);
    expect(await stats()).toMatchObject({ delivered: 0, lastSuccessAt: null, undelivered: 0 });
    for (const count of [1, 3, 4, 6]) {
      await tenant.emit();
      await tenant.rows(webhook, count);
    }
    await withStatus(tenant, webhook, 'failed', 2);
    const rows = await tenant.history(webhook);

    const day = await stats();
    const counts = { delivered: 2, retrying: 2, failed: 1, notSent: 1 };
    expect(day).toMatchObject({
      ...counts,
      bucketSeconds: 3600,
      lastSuccessAt: rows[2].createdAt,
      undelivered: 2,
    });
    expect(day.buckets).toHaveLength(25);
    for (const [name, count] of Object.entries(counts)) {
      expect(day.buckets.reduce((sum, bucket) => sum + bucket[name], 0)).toBe(count);
    }
    expect(await stats(rows[3].createdAt)).toMatchObject({
      delivered: 0,
      retrying: 1,
      failed: 1,
      bucketSeconds: 60,
    });
    expect(await stats('2000-01-01')).toMatchObject({ ...counts, bucketSeconds: 86_400 });
  },
);
