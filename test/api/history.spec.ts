import { describe, expect } from 'vitest';
import { atLeast, eventually } from '../support/eventually.js';
import { it } from './documented.js';

const idsOf = (rows) => rows.map(({ publicId }) => publicId);

/** Answers each event with the status that its `data` asks for. */
const obliging = ({ json }) => ({ status: json.data.answer ?? 200, body: 'سلام' });

async function emitAnswered(tenant, answer, message_id, type = 'message.delivered') {
  return tenant.emit({ type, data: { message_id, state_version: 1, answer } });
}

describe.concurrent('history', () => {
  it('is filtered by each field, and by several at once', async ({ mlnd, tenant, receiver }) => {
    const webhook = await tenant.createWebhook({ url: receiver.endpoint(obliging).url });
    await emitAnswered(tenant, 200, 'one');
    await emitAnswered(tenant, 404, 'one', 'message.failed');
    await emitAnswered(tenant, 503, 'two');
    await emitAnswered(tenant, 204, "thr'ee 😀", 'message.failed');
    await emitAnswered(await mlnd.tenant(), 200, 'one');
    const rows = await tenant.rows(webhook, 5);
    const { eventId } = rows.find(({ statusCode }) => statusCode === 503);

    const statusesWhere = async (query) =>
      (await tenant.history(webhook, query)).map(({ statusCode }) => statusCode).sort((a, b) => a - b);
    expect(await statusesWhere({ success: true })).toEqual([200, 204]);
    expect(await statusesWhere({ success: false })).toEqual([404, 503, 503]);
    expect(await statusesWhere({ outcome: 'retrying' })).toEqual([503]);
    expect(await statusesWhere({ eventType: 'message.failed' })).toEqual([204, 404]);
    expect(await statusesWhere({ statusCode: 404 })).toEqual([404]);
    expect(await statusesWhere({ eventId })).toEqual([503, 503]);
    await eventually(async () => expect(await statusesWhere({ messageId: 'one' })).toEqual([200, 404]));
    await eventually(async () => expect(await statusesWhere({ messageId: "thr'ee 😀" })).toEqual([204]));
    expect(await statusesWhere({ messageId: 'one', success: false, limit: 1 })).toEqual([404]);
    expect(await statusesWhere({ messageId: 'one', eventId })).toEqual([]);
    expect(await statusesWhere({ success: true, outcome: 'failed' })).toEqual([]);
  });

  it('is cut at a time in any spelling, with since inside and until outside', async ({
    tenant,
    receiver,
  }) => {
    const webhook = await tenant.createWebhook({ url: receiver.endpoint().url });
    for (const _ of [1, 2, 3]) await tenant.post(`${webhook.path}/test`);
    const [first, second, third] = await tenant.history(webhook);
    const idsWhere = async (search) =>
      idsOf((await tenant.read(`${webhook.path}/deliveries?${search}`)).items);
    const inTehran = new Date(Date.parse(second.createdAt) + 3.5 * 3_600_000).toISOString().slice(0, -1);

    for (const time of [second.createdAt, `${inTehran}%2B03:30`, `${inTehran}+03:30`]) {
      expect(await idsWhere(`since=${time}`)).toEqual(idsOf([third, second]));
      expect(await idsWhere(`until=${time}`)).toEqual(idsOf([first]));
    }
    expect(await idsWhere(`since=${first.createdAt.slice(0, 10)}`)).toHaveLength(3);
    expect(await idsWhere(`until=${first.createdAt.slice(0, 10)}`)).toEqual([]);
    expect(await idsWhere('since=0000-01-01&until=9999-12-31')).toHaveLength(3);
  });

  it('is paged without a gap or a repeat while rows keep coming', async ({ mlnd, tenant, receiver }) => {
    const webhook = await tenant.createWebhook({ url: receiver.endpoint().url });
    const publish = (length) => mlnd.kafka.publish(Array.from({ length }, () => tenant.event()));
    await publish(70);
    const existing = await tenant.rows(webhook, 70);

    let page = await tenant.read(`${webhook.path}/deliveries`);
    expect(page.items).toHaveLength(20);
    const seen = [...page.items];
    for (let added = 5; page.hasMore; added += 5) {
      await publish(5);
      await tenant.rows(webhook, 70 + added);
      page = await tenant.read(`${webhook.path}/deliveries?cursor=${page.nextCursor}`);
      seen.push(...page.items);
    }
    expect(seen.reverse()).toEqual(existing);
  });
});

describe.concurrent('an attempt', () => {
  it("shows what was sent, what came back, and its delivery's other attempts", async ({
    tenant,
    receiver,
  }) => {
    const target = receiver.endpoint(obliging);
    const moved = receiver.endpoint({ status: 307, headers: { location: target.url } });
    const webhook = await tenant.createWebhook({ url: moved.url });
    await emitAnswered(tenant, 503, 'one');
    const [first, second] = await tenant.rows(webhook, 2);

    expect(await tenant.read(`${webhook.path}/deliveries/${first.publicId}`)).toEqual({
      ...first,
      payload: target.requests[0].body.toString(),
      responseExcerpt: 'سلام',
      hops: [{ statusCode: 307, location: target.url }],
      otherAttempts: [second],
    });
  });

  it('shows links to attachments, never their storage keys', async ({ mlnd, tenant, receiver }) => {
    const webhook = await tenant.createWebhook({ url: receiver.endpoint().url });
    const data = { message_id: 'i_1', to: ['a@b.example'], attachments: [{ id: 'a', storage_key: 'x/y' }] };
    await tenant.emit({ type: 'inbound.received', product: 'inbound', data });
    const [row] = await tenant.rows(webhook, 1);

    const { payload } = await tenant.read(`${webhook.path}/deliveries/${row.publicId}`);
    expect(JSON.parse(payload).data.attachments).toEqual([
      { id: 'a', download_url: expect.stringContaining(`${mlnd.url}/v1/attachments/`) },
    ]);
  });

  it('is retried under the next number, until its event expires', async ({ mlnd, tenant, receiver }) => {
    const endpoint = receiver.endpoint(503);
    const webhook = await tenant.createWebhook({ url: endpoint.url });
    await tenant.emit();
    const [first] = await tenant.rows(webhook, 2);
    const path = `${webhook.path}/deliveries/${first.publicId}`;

    const { status, headers } = await tenant.post(`${path}/retry`);
    expect(status).toBe(202);
    expect(await tenant.read(headers.get('location'))).toMatchObject({ status: 'applied' });
    expect((await tenant.rows(webhook, 3))[2]).toMatchObject({ trigger: 'manual', attemptNumber: 3 });
    expect(endpoint.requests[2].body).toEqual(endpoint.requests[0].body);

    await mlnd.sql('DELETE FROM mlnd.events WHERE tenant_id = $1', [tenant.id]);
    expect((await tenant.read(path)).payload).toBeNull();
    expect((await tenant.post(`${path}/retry`)).status).toBe(410);
  });

  it('is not retried after a success, as a test, or while inactive', async ({ tenant, receiver }) => {
    const webhook = await tenant.createWebhook({ url: receiver.endpoint(404, obliging).url });
    await tenant.post(`${webhook.path}/test`);
    await emitAnswered(tenant, 200, 'one');
    await tenant.rows(webhook, 2);
    await emitAnswered(tenant, 404, 'two');
    const [test, delivered, failed] = await tenant.rows(webhook, 3);
    const retry = async (row) => (await tenant.post(`${webhook.path}/deliveries/${row.publicId}/retry`)).body;

    expect(await retry(test)).toMatchObject({ status: 409, detail: expect.stringContaining('test') });
    expect(await retry(delivered)).toMatchObject({
      status: 409,
      detail: expect.stringContaining('succeeded'),
    });
    await tenant.patch(webhook.path, { isActive: false });
    expect(await retry(failed)).toMatchObject({ status: 409, detail: expect.stringContaining('disabled') });
  });
});

it.concurrent('a notification stays read from the first time it is marked', async ({ tenant, receiver }) => {
  const settings = { url: receiver.endpoint(404).url, pauseThreshold: 1 };
  await Promise.all([tenant.createWebhook(settings), tenant.createWebhook(settings)]);
  await tenant.emit();
  const [one, other] = await atLeast(2, 'notifications', () =>
    tenant.list('/v1/notifications', { limit: 1 }),
  );

  const { body: read } = await tenant.post(`/v1/notifications/${one.id}/read`);
  expect(read).toEqual({ ...one, readAt: expect.any(String) });
  expect((await tenant.post(`/v1/notifications/${one.id}/read`)).body).toEqual(read);
  expect(await tenant.list('/v1/notifications', { unread: true })).toEqual([other]);
  expect(await tenant.list('/v1/notifications', { unread: false })).toEqual([read]);
});

it('an event that is not projected yet is not called expired', async ({ mlnd, tenant, receiver }) => {
  const webhook = await tenant.createWebhook({ url: receiver.endpoint(404).url });
  await tenant.emit();
  const [row] = await tenant.rows(webhook, 1);
  const path = `${webhook.path}/deliveries/${row.publicId}`;
  await tenant.read(path);

  // The tables as they are while `attempts` is ahead of `events`.
  await mlnd.running('projector')[0].stop();
  await mlnd.sql("DELETE FROM mlnd.events; DELETE FROM mlnd.checkpoints WHERE topic = 'events'");
  expect((await tenant.post(`${path}/retry`)).status).toBe(503);
  await mlnd.start('projector');
  await eventually(async () => expect((await tenant.get(path)).body.payload).toContain(row.eventId));
});
