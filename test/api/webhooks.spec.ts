import { describe, expect } from 'vitest';
import { it, refusalIn } from './documented.js';

const OWN_SECRET = `whsec_${'k'.repeat(32)}`;
const keyed = (key) => ({ 'idempotency-key': key });

describe.concurrent('a webhook', () => {
  it('needs only a url, and shows its secret once', async ({ tenant, receiver }) => {
    const { url } = receiver.endpoint();
    const { status, body } = await tenant.post('/v1/webhooks', { url });
    const { secret, ...webhook } = body;

    expect(status).toBe(201);
    expect(secret).toMatch(/^whsec_[\w-]{43}$/);
    expect(webhook).toEqual({
      id: expect.stringMatching(/^wh_/),
      url,
      description: '',
      eventTypes: ['*'],
      products: ['transactional', 'marketing', 'inbound'],
      domainScope: 'all',
      domains: [],
      inboundRoutes: ['*'],
      pauseThreshold: 10,
      autoResume: false,
      headerNames: [],
      rateLimit: null,
      maxConcurrency: 64,
      isActive: true,
      lastRecoveryId: null,
      consecutiveFailures: 0,
      pausedAt: null,
      pausedReason: null,
      createdAt: expect.any(String),
      updatedAt: webhook.createdAt,
    });
    expect(await tenant.read(`/v1/webhooks/${webhook.id}`)).toEqual(webhook);
    expect(await tenant.list('/v1/webhooks')).toEqual([webhook]);
  });

  it('is limited to the domains that it is created with', async ({ tenant, receiver }) => {
    const domains = ['Bücher.Example.', 'bücher.example'];
    const webhook = await tenant.createWebhook({ url: receiver.endpoint().url, domains });
    expect(webhook).toMatchObject({ domainScope: 'selected', domains: ['bücher.example'] });
    expect(await tenant.createWebhook({ url: webhook.url, domains: [] })).toMatchObject({
      domainScope: 'all',
    });
  });

  it('takes a pauseThreshold that is not above 0 as 10', async ({ tenant, receiver }) => {
    for (const pauseThreshold of [null, 0, -3]) {
      const { path } = await tenant.createWebhook({ url: receiver.origin, pauseThreshold: 3 });
      expect((await tenant.patch(path, { pauseThreshold })).body.pauseThreshold).toBe(10);
    }
  });

  it('keeps what a PATCH leaves out, and takes back what was read', async ({ tenant, receiver }) => {
    const { url } = receiver.endpoint();
    const { path } = await tenant.createWebhook({ url, description: 'Orders', pauseThreshold: 3 });
    const before = await tenant.read(path);

    const { body } = await tenant.patch(path, { eventTypes: ['message.*'] });
    expect(body).toEqual({ ...before, eventTypes: ['message.*'], updatedAt: expect.any(String) });
    const again = await tenant.patch(path, { ...body, id: 'wh_other', consecutiveFailures: 7 });
    expect(again.body).toEqual({ ...body, updatedAt: expect.any(String) });
  });

  it('merges headers by name, and keeps them and secrets sealed', async ({ mlnd, tenant, receiver }) => {
    const endpoint = receiver.endpoint();
    const headers = { 'X-Kept': 'hush-1', 'X-Changed': 'hush-2', 'X-Gone': 'hush-3' };
    const { path } = await tenant.createWebhook({ url: endpoint.url, headers, secret: OWN_SECRET });
    const { body } = await tenant.patch(path, { headers: { 'x-changed': 'hush-4', 'X-GONE': null } });
    expect(body.headerNames).toEqual(['X-Kept', 'x-changed']);

    await tenant.post(`${path}/test`);
    const [request] = await endpoint.received();
    expect(request.headers).toMatchObject({ 'x-kept': 'hush-1', 'x-changed': 'hush-4' });
    expect(request.headers).not.toHaveProperty('x-gone');
    expect(request.isSignedWith(OWN_SECRET)).toBe(true);
    const records = await mlnd.kafka.read('commands', 'webhooks');
    expect(records.map(({ value }) => value).join() + mlnd.report()).not.toMatch(/hush-\d|whsec_/);
  });

  it('signs with the secret that a rotation shows', async ({ tenant, receiver }) => {
    const endpoint = receiver.endpoint();
    const { path } = await tenant.createWebhook({ url: endpoint.url });
    // No body, an empty one, and one that names the secret.
    for (const body of [undefined, '', { secret: OWN_SECRET }]) {
      const { secret } = (await tenant.post(`${path}/rotate-secret`, body)).body;
      await tenant.post(`${path}/test`);
      expect(endpoint.requests.at(-1).isSignedWith(secret)).toBe(true);
    }
    expect(endpoint.requests.at(-1).isSignedWith(OWN_SECRET)).toBe(true);
  });

  it('is gone once deleted', async ({ tenant, receiver }) => {
    const { path } = await tenant.createWebhook({ url: receiver.endpoint().url });
    expect((await tenant.request('DELETE', path, '')).status).toBe(204);
    expect((await tenant.get(path)).status).toBe(404);
    expect((await tenant.delete(path)).status).toBe(404);
    expect(await tenant.list('/v1/webhooks')).toEqual([]);
  });
});

describe.concurrent("a tenant's webhooks", () => {
  it('number 100 at most, however many are created at once', async ({ tenant, receiver }) => {
    const create = () => tenant.post('/v1/webhooks', { url: receiver.origin });
    for (let made = 0; made < 100; made += 10) {
      await Promise.all(Array.from({ length: 10 }, () => tenant.createWebhook({ url: receiver.origin })));
    }
    expect((await create()).status).toBe(409);

    const [newest] = await tenant.list('/v1/webhooks');
    await tenant.delete(`/v1/webhooks/${newest.id}`);
    const statuses = (await Promise.all([create(), create(), create()])).map(({ status }) => status);
    expect(statuses.sort((a, b) => a - b)).toEqual([201, 409, 409]);
  });

  it('are paged without a gap or a repeat while others come and go', async ({ tenant, receiver }) => {
    const create = () => tenant.createWebhook({ url: receiver.origin });
    await Promise.all(Array.from({ length: 12 }, create));
    const existing = await tenant.list('/v1/webhooks');
    const times = existing.map(({ createdAt }) => createdAt);
    expect(times).toEqual(times.toSorted().reverse());

    let page = await tenant.read('/v1/webhooks?limit=4');
    const seen = [...page.items];
    while (page.hasMore) {
      await Promise.all([create(), tenant.delete(`/v1/webhooks/${seen.at(-1).id}`)]);
      page = await tenant.read(`/v1/webhooks?limit=4&cursor=${page.nextCursor}`);
      seen.push(...page.items);
    }
    expect(seen).toEqual(existing);
    expect(page.nextCursor).toBeNull();
  });
});

describe.concurrent('an Idempotency-Key', () => {
  it('makes one webhook of requests that race, and shows its secret once', async ({ tenant, receiver }) => {
    const request = { url: receiver.origin };
    const answers = await Promise.all(
      [1, 2, 3, 4].map(() => tenant.post('/v1/webhooks', request, keyed('k'))),
    );
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 200, 200, 201]);
    expect(await tenant.list('/v1/webhooks')).toEqual([answers.find(({ status }) => status === 200).body]);
  });

  it('answers a repeat that races behind the creation, on the same topic', async ({
    mlnd,
    tenant,
    receiver,
  }) => {
    const post = () => tenant.post('/v1/webhooks', { url: receiver.origin }, keyed('k'));
    await Promise.all([1, 2, 3, 4].map(post));
    const heads = async (topic) =>
      (await mlnd.kafka.read(topic)).map(({ head }) => head).filter(({ tenantId }) => tenantId === tenant.id);
    expect(await heads('webhooks')).toHaveLength((await heads('commands')).length);
  });

  it('knows a repeat in any order of keys, and no other request', async ({ tenant, receiver }) => {
    const url = receiver.origin;
    const post = (request) => tenant.post('/v1/webhooks', request, keyed('k'));
    const { body } = await post({ url, description: 'A', headers: { A: '1', B: '2' } });

    const repeat = await post({ headers: { B: '2', A: '1' }, description: 'A', url });
    expect(repeat).toMatchObject({ status: 200, body: { id: body.id } });
    expect((await post({ url, description: 'B', headers: { A: '1', B: '2' } })).status).toBe(409);
    expect((await post({ url, description: 'A', headers: { A: '1' } })).status).toBe(409);
  });

  it("is each tenant's own", async ({ mlnd, tenant, receiver }) => {
    for (const each of [tenant, await mlnd.tenant()]) {
      expect((await each.post('/v1/webhooks', { url: receiver.origin }, keyed('shared'))).status).toBe(201);
    }
  });

  it.for(['', 'k'.repeat(256)])(
    'is refused when empty or too long (%#)',
    async (key, { tenant, receiver }) => {
      const answer = await tenant.post('/v1/webhooks', { url: receiver.origin }, keyed(key));
      expect(refusalIn(answer)).toEqual({ status: 400, field: 'Idempotency-Key' });
    },
  );
});

describe.concurrent('a test event', () => {
  it('is by default one that the webhook subscribes to', async ({ tenant, receiver }) => {
    const endpoint = receiver.endpoint(202);
    const filters = { eventTypes: ['message.bounced'], products: ['marketing'], domains: ['news.example'] };
    const webhook = await tenant.createWebhook({ url: endpoint.url, ...filters });

    const { body } = await tenant.post(`${webhook.path}/test`);
    expect(body).toMatchObject({ success: true, statusCode: 202, wouldReceive: true, reason: null });
    const [{ json, body: sent }] = endpoint.requests;
    expect(json).toMatchObject({
      event_type: 'message.bounced',
      product: 'marketing',
      domain: 'news.example',
    });
    const [row] = await tenant.history(webhook);
    const detail = await tenant.read(`${webhook.path}/deliveries/${row.publicId}`);
    expect(detail).toMatchObject({ trigger: 'test', eventId: json.event_id, payload: sent.toString() });
  });

  it('names what would keep a real one away', async ({ tenant, receiver }) => {
    const filters = { eventTypes: ['message.*'], products: ['marketing'], domains: ['news.example'] };
    const { path } = await tenant.createWebhook({ url: receiver.endpoint().url, ...filters });
    const reasonFor = async (request) => (await tenant.post(`${path}/test`, request)).body.reason;

    expect(await reasonFor({ eventType: 'inbound.received' })).toMatch(/eventTypes .* inbound.received/);
    expect(await reasonFor({ product: 'transactional' })).toMatch(/products .* transactional/);
    expect(await reasonFor({ domain: 'other.example' })).toMatch(/domains .* other.example/);
    await tenant.patch(path, { isActive: false });
    expect(await reasonFor({})).toBe('The webhook is disabled');
  });

  it('has a new event_id each time, for mail too', async ({ tenant, receiver }) => {
    const endpoint = receiver.endpoint();
    const { path } = await tenant.createWebhook({ url: endpoint.url, products: ['inbound'] });
    await Promise.all([tenant.post(`${path}/test`), tenant.post(`${path}/test`)]);
    const [first, second] = endpoint.requests.map(({ json }) => json);
    expect(first).toMatchObject({ event_type: 'inbound.received', test: true });
    expect(first.event_id).not.toBe(second.event_id);
  });

  it('is limited to a burst of ten, and then one a second', async ({ tenant, receiver }) => {
    const { path } = await tenant.createWebhook({ url: receiver.endpoint().url });
    const answers = await Promise.all(Array.from({ length: 40 }, () => tenant.post(`${path}/test`)));
    expect(answers.filter(({ status }) => status === 200).length).toBeGreaterThanOrEqual(10);
    expect(answers.find(({ status }) => status === 429).headers.get('retry-after')).toBe('1');
  });
});
