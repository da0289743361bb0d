import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect } from 'vitest';
import { heldToReference, it, referenceOf, refusalIn } from './documented.js';

const manyHeaders = (from, length) =>
  Object.fromEntries(Array.from({ length }, (_, index) => [`X-${from + index}`, 'v']));

/** A field's value, and the name that its refusal must give. */
const BAD_SETTINGS = [
  [{ url: null }, 'url'],
  [{ url: 'no url' }, 'url'],
  [{ description: 'a\0b' }, 'description'],
  [{ description: '\ud800' }, 'description'],
  [{ description: 'd'.repeat(1001) }, 'description'],
  [{ eventTypes: [] }, 'eventTypes'],
  [{ eventTypes: '*' }, 'eventTypes'],
  [{ eventTypes: ['message.*', 'message.deliverd'] }, 'eventTypes[1]'],
  [{ eventTypes: ['message.opened'] }, 'eventTypes[0]'],
  [{ eventTypes: ['account.*'] }, 'eventTypes[0]'],
  [{ products: [] }, 'products'],
  [{ products: ['sms'] }, 'products[0]'],
  [{ products: ['inbound'], eventTypes: ['message.*'] }, 'products'],
  [{ domainScope: 'selected', domains: [] }, 'domains'],
  [{ domains: ['a\0.example'] }, 'domains[0]'],
  [{ domains: ['\ud800.example'] }, 'domains[0]'],
  [{ inboundRoutes: [] }, 'inboundRoutes'],
  ...['support', '@acme.example', '*@', 'a b@c', '\0*', '\ud800*'].map((route) => [
    { inboundRoutes: [route] },
    'inboundRoutes[0]',
  ]),
  [{ pauseThreshold: 1.5 }, 'pauseThreshold'],
  [{ pauseThreshold: 1e300 }, 'pauseThreshold'],
  [{ rateLimit: 0 }, 'rateLimit'],
  [{ maxConcurrency: -1 }, 'maxConcurrency'],
  [{ autoResume: 'yes' }, 'autoResume'],
  [{ headers: ['X-A'] }, 'headers'],
  [{ headers: { A: 'a\r\nB: b' } }, 'headers.A'],
  [{ headers: { A: '\0' } }, 'headers.A'],
  [{ headers: { A: 'سلام' } }, 'headers.A'],
  [{ headers: { 'A: b': 'c' } }, 'headers["A: b"]'],
  [{ headers: { HOST: 'a' } }, 'headers.HOST'],
  [{ headers: { 'x-mlnd-signature': 'a' } }, 'headers["x-mlnd-signature"]'],
  [{ headers: { 'Transfer-Encoding': 'chunked' } }, 'headers["Transfer-Encoding"]'],
  [{ headers: { a: '1', A: '2' } }, 'headers'],
  [{ headers: manyHeaders(0, 21) }, 'headers'],
  [{ secret: 'whsec_short' }, 'secret'],
  [{ eventType: ['*'] }, 'eventType'],
];

const badUrls = ({ origin }) => [
  origin.replace('https', 'http'),
  origin.replace('//', '//user:password@'),
  ...['\0', '\n', '\ud800', 'a'.repeat(2048)].map((path) => `${origin}/${path}`),
];

/** Sends bytes as they are, and reads the answer to the end. */
async function raw(mlnd, request) {
  const socket = connect(Number(mlnd.env.PORT), '127.0.0.1');
  await once(socket, 'connect');
  socket.write(request);
  const [head, body] = (await text(socket)).split('\r\n\r\n');
  expect(head).toMatch(/content-type: application\/problem\+json/i);
  return { status: Number(head.split(' ')[1]), body: JSON.parse(body) };
}

describe.concurrent('a refusal', () => {
  it('of a setting names the field, and writes nothing', async ({ expect, mlnd, tenant, receiver }) => {
    const { path } = await tenant.createWebhook({ url: receiver.origin });
    for (const [settings, field] of [...BAD_SETTINGS, ...badUrls(receiver).map((url) => [{ url }, 'url'])]) {
      const created = await tenant.post('/v1/webhooks', { url: receiver.origin, ...settings });
      const changed = await tenant.patch(path, settings);
      for (const answer of [created, changed]) {
        expect.soft(refusalIn(answer), JSON.stringify(settings)).toEqual({ status: 400, field });
        expect.soft(answer.body.detail).toContain(field);
      }
    }
    const commands = await mlnd.kafka.read('commands');
    expect(commands.filter(({ head }) => head.tenantId === tenant.id)).toHaveLength(1);
  });

  it('counts the headers that a webhook already has', async ({ tenant, receiver }) => {
    const { path } = await tenant.createWebhook({ url: receiver.origin, headers: manyHeaders(0, 15) });
    const answer = await tenant.patch(path, { headers: manyHeaders(10, 11) });
    expect(refusalIn(answer)).toEqual({ status: 400, field: 'headers' });
  });

  it('of a test event names the field', async ({ tenant, receiver }) => {
    const { path } = await tenant.createWebhook({ url: receiver.origin });
    for (const [request, field] of [
      [{ eventType: 'message.opened' }, 'eventType'],
      [{ eventType: 'message.bounced', product: 'inbound' }, 'product'],
      [{ domain: 'a/b' }, 'domain'],
    ]) {
      expect(refusalIn(await tenant.post(`${path}/test`, request))).toEqual({ status: 400, field });
    }
  });

  it('of a query names the parameter', async ({ expect, tenant, receiver }) => {
    const { path } = await tenant.createWebhook({ url: receiver.origin });
    const forged = (key) => `cursor=${Buffer.from(JSON.stringify(key)).toString('base64url')}`;
    const paging = [
      'limit=0',
      'limit=101',
      'limit=-1',
      'limit=1e400',
      'limit=',
      'limit=1&limit=2',
      'cursor=x',
    ];
    const cursors = [forged('\0'), forged([1e30, `wh_${'0'.repeat(24)}`]), forged([1, "'"]), forged(null)];
    const filters = [
      'success=1',
      'outcome=ok',
      'eventType=x',
      'eventId=evt_1',
      'messageId=%00',
      'statusCode=99999999999',
      'since=2027-02-30',
      'since=yesterday',
      'until=2027-01-02T10:00:00',
      'since=2027-01-02&until=2027-01-01',
    ];
    const searches = {
      '/v1/webhooks': [...paging, ...cursors],
      '/v1/notifications': [...paging, ...cursors],
      '/v1/inbound': [...paging, ...cursors, 'domain=%00', 'domain=a/b', 'since=2027-02-30', 'until=-1'],
      [`${path}/deliveries`]: [...paging, ...cursors, ...filters],
    };
    for (const [list, each] of Object.entries(searches)) {
      for (const search of each) {
        const field = search.split('=')[0];
        expect.soft(refusalIn(await tenant.get(`${list}?${search}`)), search).toEqual({ status: 400, field });
      }
    }
  });

  it('is all that any route makes of odd paths and bodies', async ({ expect, mlnd, receiver }) => {
    const scope = 'webhooks:read webhooks:write events:publish';
    const tenant = await heldToReference(mlnd, await mlnd.tenant(undefined, { scope }));
    const webhook = await tenant.createWebhook({ url: receiver.origin });
    const { routes } = await referenceOf(mlnd);

    for (const { method, path, requestBody } of routes.filter(({ scopes }) => scopes.length > 0)) {
      const own = path.replace('webhooks/{id}/', `webhooks/${webhook.id}/`);
      const odd = own.includes('{') ? ['%00', '%ED%A0%80', '%FF', "'", 'a'.repeat(3000)] : [];
      for (const segment of odd) {
        const { status } = await tenant.request(
          method,
          own.replaceAll(/\{\w+\}/g, segment),
          requestBody && {},
        );
        expect.soft([400, 404], `${method} ${path} with ${segment.slice(0, 9)}`).toContain(status);
      }
      for (const body of requestBody ? ['{', 'null', '"a"', '{"a":1}{', '['.repeat(60_000)] : []) {
        const { status } = await tenant.request(method, own.replace('{id}', webhook.id), body);
        expect.soft(status, `${method} ${path} with ${body.slice(0, 9)}`).toBe(400);
      }
    }
  });

  it('is problem JSON also where no handler is reached', async ({ mlnd, tenant }) => {
    const post = (type) => tenant.post('/v1/webhooks', 'url=a', { 'content-type': type });
    expect(refusalIn(await post('text/plain'))).toEqual({ status: 415, field: 'Content-Type' });
    expect(refusalIn(await post('no type'))).toEqual({ status: 415, field: 'Content-Type' });
    expect(await tenant.get('/v1/nothing')).toMatchObject({ status: 404, body: { title: 'Not Found' } });
    for (const method of ['PUT', 'QUERY']) {
      const { status, headers } = await tenant.request(method, '/v1/webhooks');
      expect([status, headers.get('allow')]).toEqual([405, 'GET, HEAD, POST']);
    }
    expect((await raw(mlnd, 'HELLO\r\n\r\n')).status).toBe(400);
    expect((await raw(mlnd, `GET /${'a'.repeat(17_000)} HTTP/1.1\r\n\r\n`)).status).toBe(431);
  });

  it('of a body over 64 KiB comes before the rest of it', async ({ mlnd, tenant }) => {
    const start = (framing) =>
      `POST /v1/webhooks HTTP/1.1\r\nHost: api\r\nAuthorization: Bearer ${tenant.token}\r\n` +
      `Content-Type: application/json\r\n${framing}\r\n\r\n`;
    const declared = await raw(mlnd, start('Content-Length: 65537'));
    const streamed = await raw(mlnd, `${start('Transfer-Encoding: chunked')}fffff\r\n${' '.repeat(65_537)}`);
    expect([declared, streamed].map(refusalIn)).toEqual(Array(2).fill({ status: 413, field: 'body' }));
    expect(refusalIn(await tenant.post('/v1/webhooks', '{}'.padEnd(65_536))).field).toBe('url');
  });
});
