import { describe, expect } from 'vitest';
import { it, refusalIn } from '../api/documented.js';
import { atLeast } from '../support/eventually.js';
import { download, linksOf, mail, store } from './mail.js';

const MINUTE = 60_000;

const withoutLinks = (text) => text.replaceAll(/"download_url":"[^"]+"/g, 'LINK');
const listed = (tenant, count) => atLeast(count, 'mails', () => tenant.list('/v1/inbound'));
const idsOf = (items) => items.map(({ messageId }) => messageId);

/** Publishes a mail with two attachments and with bytes that no parser would keep. Gives `data` as it should arrive. */
async function publishAwkwardMail(mlnd, tenant) {
  const keys = [1, 2].map((number) => `${tenant.id}/hidden-${number}`);
  for (const key of keys) await store(mlnd, key, `The content of ${key.at(-1)}`);
  const dataWith = (one, two) =>
    `{ "message_id":"m", "idempotency_key":"k", "to":["a@b.example"], "uid":9007199254740993, "x":1.0, "x":"\\u0000سلام",` +
    `"attachments":[{"id":"one", ${one} },{${two},"id":"two"}]}`;
  const data = dataWith(...keys.map((key) => `"storage_key":"${key}"`));
  await mlnd.kafka.publish(JSON.stringify(tenant.event(mail({}, { data: 'DATA' }))).replace('"DATA"', data));
  return dataWith('LINK', 'LINK');
}

const contentsOf = ({ attachments }) =>
  Promise.all(attachments.map(async ({ download_url }) => (await download(download_url)).text));

describe.concurrent('an inbound mail', () => {
  it('is retried with the same bytes and new links of 15 minutes', async ({ mlnd, tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe([503, 200]);
    const data = await publishAwkwardMail(mlnd, tenant);
    const requests = await endpoint.received(2);

    const links = requests.flatMap(({ json }) =>
      json.data.attachments.map(({ download_url }) => download_url),
    );
    expect(new Set(links).size).toBe(4);
    expect(requests[1].json.event_id).toBe(requests[0].json.event_id);
    for (const request of requests) {
      expect(withoutLinks(request.body.toString())).toContain(`"data":${data}}`);
      expect(request.isSignedWith(webhook.secret)).toBe(true);
      expect(await contentsOf(request.json.data)).toEqual(['The content of 1', 'The content of 2']);

      const signedAt = 1000 * Number(/t=(\d+)/.exec(request.headers['x-mlnd-signature'])[1]);
      const link = request.json.data.attachments[0].download_url.split('/').at(-1);
      expect(linksOf(mlnd).fileOf(link, signedAt + 15 * MINUTE)).toBeDefined();
      expect(linksOf(mlnd).fileOf(link, signedAt + 15 * MINUTE + 1000)).toBeUndefined();
    }
  });

  it('is read back with its bytes, fresh links and its deliveries', async ({ mlnd, tenant, subscribe }) => {
    const { webhook } = await subscribe();
    const data = await publishAwkwardMail(mlnd, tenant);
    const [attempt] = await tenant.rows(webhook, 1);
    const [first, second] = [await tenant.get('/v1/inbound/m'), await tenant.get('/v1/inbound/m')];

    expect(withoutLinks(first.text)).toContain(`"data":${data}`);
    expect(first.text).not.toMatch(/storage_key|hidden/);
    expect(first.text).not.toBe(second.text);
    expect(await contentsOf(first.body.data)).toEqual(['The content of 1', 'The content of 2']);
    expect(first.body).toMatchObject({
      attachmentCount: 2,
      deliveries: [{ ...attempt, webhookId: webhook.id }],
    });
  });

  it('is one event under any id, and goes only where a route matches', async ({ tenant, subscribe }) => {
    const tickets = await subscribe(200, { inboundRoutes: ['ticket+*@acme.example'] });
    const all = await subscribe();
    const ticket = mail({ message_id: 'ticket', to: ['kim@acme.example', 'Ticket+7@ACME.example'] });
    await tenant.emitTogether(mail({ to: ['xticket+7@acme.example'] }), ticket, ticket);
    await tenant.rows(all.webhook, 3);

    const [one, other, ...more] = (await tickets.endpoint.received(2)).map(({ json }) => json);
    expect([one.data.idempotency_key, other.event_id, more]).toEqual(['ticket', one.event_id, []]);
    expect(all.endpoint.requests.map(({ json }) => json.event_id)).not.toContain(one.event_id);
    expect(await listed(tenant, 2)).toHaveLength(2);
  });

  it('is listed by a short summary, with or without a webhook', async ({ tenant }) => {
    const to = Array.from({ length: 30 }, (_, index) => `${index}@acme.example`);
    const subject = `\0${'🎉'.repeat(400)}`;
    await tenant.emitTogether(
      {},
      mail({ message_id: 'big', to, from: null, subject, html: 'x'.repeat(900_000) }),
    );
    expect(await listed(tenant, 1)).toEqual([
      {
        messageId: 'big',
        domain: 'mail.acme.example',
        to: to.slice(0, 20),
        from: null,
        subject: `\ufffd${'🎉'.repeat(149)}\ufffd`,
        attachmentCount: 0,
        receivedAt: expect.any(String),
      },
    ]);
    expect((await tenant.read('/v1/inbound/big')).data).toMatchObject({ to, subject });
  });

  it('is found by time and by any spelling of its domain, page by page', async ({ tenant }) => {
    await tenant.emitTogether(
      { domain: 'bücher.example' },
      mail({ message_id: 'old' }, { domain: 'Bücher.example.' }),
    );
    await listed(tenant, 1);
    await tenant.emitTogether(...Array.from({ length: 7 }, () => mail()));
    const all = await listed(tenant, 8);
    const search = async (query) => idsOf(await tenant.list('/v1/inbound', { limit: 2, ...query }));
    const { receivedAt } = all.at(-2);

    expect(await search({})).toEqual(idsOf(all));
    expect(await search({ since: receivedAt })).toEqual(idsOf(all.slice(0, 7)));
    expect(await search({ until: receivedAt })).toEqual(['old']);
    expect(await search({ domain: 'XN--bcher-kva.example' })).toEqual(['old']);
    expect(await search({ domain: 'bücher.example', since: receivedAt })).toEqual([]);
  });
});

describe.concurrent('a replay', () => {
  it('is a new event with a ladder, that names the original', async ({ mlnd, tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe([200, 503, 200]);
    const data = await publishAwkwardMail(mlnd, tenant);
    const [original] = await endpoint.received();
    const { status, body } = await tenant.post('/v1/inbound/m/replay', { webhookId: webhook.id });
    expect(status).toBe(202);
    expect(body.eventId).not.toBe(original.json.event_id);

    expect(await tenant.rows(webhook, 2, { eventId: body.eventId })).toMatchObject([
      { trigger: 'replay', messageId: 'm', attemptNumber: 1, outcome: 'retrying' },
      { trigger: 'replay', messageId: 'm', attemptNumber: 2, outcome: 'delivered' },
    ]);
    const replay = endpoint.requests[2];
    expect([replay.json.event_id, replay.headers['x-mlnd-event-id']]).toEqual([body.eventId, body.eventId]);
    expect(withoutLinks(replay.body.toString())).toContain(
      `"data":${data.slice(0, -1)},"replay_of":"${original.json.event_id}"}}`,
    );
    expect(replay.isSignedWith(webhook.secret)).toBe(true);
    expect(await contentsOf(replay.json.data)).toHaveLength(2);
  });

  it('reaches a webhook that never had the mail, however large', async ({ tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe(200, { inboundRoutes: ['other@acme.example'] });
    await tenant.emit(mail({ message_id: 'm', text: 'x'.repeat(1_048_000) }));
    await listed(tenant, 1);
    await tenant.post('/v1/inbound/m/replay', { webhookId: webhook.id });
    const [{ json }] = await endpoint.received();
    expect(json.data).toMatchObject({ idempotency_key: 'm', replay_of: expect.stringMatching(/^evt_/) });
    expect(json.data.replay_of).not.toBe(json.event_id);
  });

  it('is sent once for an Idempotency-Key, and each time without one', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe();
    await tenant.emit(mail({ message_id: 'm' }));
    await endpoint.received();
    const replay = async (headers) =>
      (await tenant.post('/v1/inbound/m/replay', { webhookId: webhook.id }, headers)).body.eventId;
    const keyed = () => replay({ 'idempotency-key': 'k' });
    const commands = async () =>
      (await mlnd.kafka.read('commands')).filter(({ head }) => head.tenantId === tenant.id);

    const racing = await Promise.all([keyed(), keyed(), keyed()]);
    await tenant.rows(webhook, 2);
    const before = await commands();
    expect(new Set([...racing, await keyed()]).size).toBe(1);
    expect(await commands()).toHaveLength(before.length);

    const others = [await replay(), await replay()];
    await tenant.rows(webhook, 4);
    const sent = endpoint.requests.slice(1).map(({ json }) => json.event_id);
    expect([sent.length, new Set(sent)]).toEqual([3, new Set([racing[0], ...others])]);
  });

  it('is refused without its mail or an active webhook of its tenant', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { webhook } = await subscribe();
    const foreign = await (await mlnd.tenant()).createWebhook({ url: webhook.url });
    await tenant.emit(mail({ message_id: 'm' }));
    await listed(tenant, 1);
    const replay = async (id, body) => refusalIn(await tenant.post(`/v1/inbound/${id}/replay`, body));

    expect(await replay('other', { webhookId: webhook.id })).toEqual({ status: 404 });
    expect(await replay('m', { webhookId: foreign.id })).toEqual({ status: 404 });
    for (const webhookId of [undefined, 7, '\0', '\ud800']) {
      expect(await replay('m', { webhookId })).toEqual({ status: 400, field: 'webhookId' });
    }
    await tenant.patch(webhook.path, { isActive: false });
    expect(await replay('m', { webhookId: webhook.id })).toEqual({ status: 409 });
  });
});
