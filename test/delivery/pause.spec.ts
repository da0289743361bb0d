import { describe, expect } from 'vitest';
import { gate, retryAfter } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';

const it = testsOn();

/** Long enough for a command to be confirmed first, which takes 5 s at most. */
const WAIT_S = 8;
const many = (count) => Array.from({ length: count }, () => ({}));

/** The webhook with every attempt so far counted: a change answers only once all facts before it are readable. */
const settled = async (tenant, webhook) =>
  (await tenant.patch(webhook.path, { description: 'settled' })).body;

async function failTimes(count, tenant, webhook) {
  const before = await tenant.history(webhook);
  await tenant.emitTogether(...many(count));
  await tenant.rows(webhook, before.length + count);
  return settled(tenant, webhook);
}

async function noticesOf(mlnd, webhook) {
  const heads = (await mlnd.kafka.read('notifications')).map(({ head }) => head);
  return heads.filter(({ webhookId }) => webhookId === webhook.id).map(({ type }) => type);
}

describe.concurrent('the counter', () => {
  it('counts attempts and not events, and a success zeroes it', async ({ tenant, subscribe }) => {
    const { webhook } = await subscribe([503, retryAfter(0), 404, 200]);
    await tenant.emit();
    await tenant.rows(webhook, 3);
    expect((await settled(tenant, webhook)).consecutiveFailures).toBe(3);

    await tenant.emit();
    await tenant.rows(webhook, 4);
    expect((await settled(tenant, webhook)).consecutiveFailures).toBe(0);
  });

  it('is exactly 8 after eight 404s at once', async ({ tenant, subscribe }) => {
    const { webhook } = await subscribe(404);
    expect(await failTimes(8, tenant, webhook)).toMatchObject({ consecutiveFailures: 8, isActive: true });
  });

  it('is left alone by an attempt that was in flight across a resume', async ({ tenant, subscribe }) => {
    const held = gate();
    const { endpoint, webhook } = await subscribe([held, 404], { pauseThreshold: 1 });
    await tenant.emit();
    await endpoint.received();
    expect((await failTimes(1, tenant, webhook)).isActive).toBe(false);
    await tenant.post(`${webhook.path}/resume`);
    held.release(410);

    expect(await tenant.rows(webhook, 2)).toMatchObject([{ statusCode: 404 }, { statusCode: 410 }]);
    expect(await settled(tenant, webhook)).toMatchObject({ isActive: true, consecutiveFailures: 0 });
  });
});

describe.concurrent('a pause', () => {
  it('comes once, unannounced, when the counter is at 9 and five attempts fail at once', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe(404);
    expect(await failTimes(9, tenant, webhook)).toMatchObject({
      isActive: true,
      pausedAt: null,
      pausedReason: null,
    });
    expect(await tenant.list('/v1/notifications')).toEqual([]);

    const held = gate();
    endpoint.answers(held);
    const failing = failTimes(5, tenant, webhook);
    // A fifth starts only if it is routed before the endpoint counts as silent. Otherwise it ends as not sent.
    await endpoint.received(9 + 4);
    held.release(410);

    expect(await failing).toMatchObject({
      isActive: false,
      consecutiveFailures: 10,
      pausedAt: expect.stringMatching(/Z$/),
      pausedReason: '10 attempts failed in a row; the last: 410 Gone',
    });
    expect(await tenant.list('/v1/notifications')).toMatchObject([{ webhookId: webhook.id }]);
    expect(await noticesOf(mlnd, webhook)).toEqual(['webhook.paused']);
  });

  it('comes at 10 failures for a threshold of 0', async ({ tenant, subscribe }) => {
    const { webhook } = await subscribe(404, { pauseThreshold: 0 });
    expect((await failTimes(9, tenant, webhook)).isActive).toBe(true);
    expect((await failTimes(1, tenant, webhook)).isActive).toBe(false);
  });

  it('is cleared by a resume, after which one 404 counts as 1', async ({ mlnd, tenant, subscribe }) => {
    const { webhook } = await subscribe(404, { pauseThreshold: 2 });
    expect((await failTimes(2, tenant, webhook)).isActive).toBe(false);

    expect(await tenant.post(`${webhook.path}/resume`)).toMatchObject({
      status: 200,
      body: { isActive: true, consecutiveFailures: 0, pausedAt: null, pausedReason: null },
    });
    expect(await failTimes(1, tenant, webhook)).toMatchObject({ isActive: true, consecutiveFailures: 1 });
    expect(await noticesOf(mlnd, webhook)).toEqual(['webhook.paused', 'webhook.resumed']);
  });

  it('queues no new event, and a resume does not send what was missed', async ({ tenant, subscribe }) => {
    const { webhook } = await subscribe([404, 200], { pauseThreshold: 1 });
    await failTimes(1, tenant, webhook);
    const witness = await subscribe();
    await tenant.emit();
    await witness.endpoint.received();
    await tenant.post(`${webhook.path}/resume`);
    const { data } = await tenant.emit();

    await tenant.rows(webhook, 1, { messageId: data.message_id });
    expect(await tenant.history(webhook)).toMatchObject([
      { statusCode: 404 },
      { messageId: data.message_id },
    ]);
  });

  it('has a notification that its tenant alone can read and mark', async ({ mlnd, tenant, subscribe }) => {
    const { webhook } = await subscribe(404, { pauseThreshold: 1 });
    await failTimes(1, tenant, webhook);
    const [{ id, readAt }] = await tenant.list('/v1/notifications');
    const stranger = await mlnd.tenant();

    expect(await stranger.list('/v1/notifications')).toEqual([]);
    expect((await stranger.post(`/v1/notifications/${id}/read`)).status).toBe(404);
    expect(readAt).toBeNull();
    await tenant.post(`/v1/notifications/${id}/read`);
    expect(await tenant.list('/v1/notifications')).toMatchObject([{ id, readAt: expect.any(String) }]);
  });
});

describe.concurrent('a waiting retry', () => {
  const NOT_SENT = {
    outcome: 'not_sent',
    attemptNumber: 2,
    success: false,
    statusCode: null,
    nextAttemptAt: null,
  };

  it('is not sent after a pause, and can be retried after the resume', async ({ tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe(retryAfter(WAIT_S), { pauseThreshold: 1 });
    await tenant.emit();
    const [, row] = await tenant.rows(webhook, 2);
    const retry = () => tenant.post(`${webhook.path}/deliveries/${row.publicId}/retry`);
    expect(row).toMatchObject(NOT_SENT);
    expect((await retry()).status).toBe(409);
    expect(endpoint.requests).toHaveLength(1);

    endpoint.answers(200);
    await tenant.post(`${webhook.path}/resume`);
    expect((await retry()).status).toBe(202);
    expect((await tenant.rows(webhook, 3))[2]).toMatchObject({
      eventId: row.eventId,
      trigger: 'manual',
      success: true,
    });
  });

  it('is not sent after its tenant disables the webhook, which notifies nobody', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe(retryAfter(WAIT_S));
    await tenant.emit();
    await endpoint.received();
    expect((await tenant.patch(webhook.path, { isActive: false })).body).toMatchObject({
      isActive: false,
      pausedAt: null,
    });

    expect((await tenant.rows(webhook, 2))[1]).toMatchObject(NOT_SENT);
    expect(endpoint.requests).toHaveLength(1);
    expect([await tenant.list('/v1/notifications'), await noticesOf(mlnd, webhook)]).toEqual([[], []]);
  });

  it('is not sent after a delete', async ({ tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe(retryAfter(WAIT_S));
    const witness = await subscribe([retryAfter(WAIT_S + 2), 200]);
    await tenant.emit();
    await endpoint.received();
    expect((await tenant.delete(webhook.path)).status).toBe(204);

    await witness.endpoint.received(2);
    expect(endpoint.requests).toHaveLength(1);
  });
});
