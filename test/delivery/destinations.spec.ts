import { afterAll, describe, expect } from 'vitest';
import { redirect, startReceiver } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';

// The forbidden one is ours too, so a guard that failed would reach nothing else.
const [other, forbidden, untrusted, misnamed, fickle] = await Promise.all([
  startReceiver(),
  startReceiver(),
  startReceiver(),
  startReceiver(['other.example']),
  startReceiver(),
]);
afterAll(() => Promise.all([other, forbidden, untrusted, misnamed, fickle].map((each) => each.close())));
let forbiddenConnections = 0;
forbidden.server.on('connection', () => forbiddenConnections++);

const it = testsOn({ reaches: [other, misnamed, fickle, { port: untrusted.port }] });

const refusal = (why) => ({ statusCode: null, outcome: 'failed', errorMessage: expect.stringMatching(why) });

describe.concurrent('a destination', () => {
  it.for([
    ['is not HTTPS', other.origin.replace('https', 'http'), /https/i],
    ['is loopback, on a port that was not allowed', forbidden.origin, /private/],
    ['has a name, and a port other than 443', `https://localhost:${forbidden.port}`, /443/],
    ['holds credentials', other.origin.replace('//', '//kim:pw@'), /headers/],
  ])('is refused on create and update if it %s', async ([, url, why], { tenant, subscribe }) => {
    const { webhook } = await subscribe();
    const answers = [await tenant.post('/v1/webhooks', { url }), await tenant.patch(webhook.path, { url })];
    expect(answers).toMatchObject(Array(2).fill({ status: 400, text: expect.stringMatching(why) }));
  });

  it.for([
    ['from an unknown authority', untrusted, /not trusted/],
    ['for another name', misnamed, /does not match/],
  ])('with a certificate %s gets no request, and is retried', async ([, server, why], { tenant }) => {
    const endpoint = server.endpoint();
    const webhook = await tenant.createWebhook({ url: endpoint.url });
    await tenant.emit();
    const [row] = await tenant.rows(webhook, 1);
    expect(row).toMatchObject({ ...refusal(why), outcome: 'retrying' });
    expect(endpoint.requests).toEqual([]);
  });

  it('that closes a kept-alive connection as the next request starts has not failed', async ({ tenant }) => {
    const used = new WeakSet();
    const endpoint = fickle.endpoint((_, { socket }) => {
      if (used.has(socket)) return void socket.destroy();
      used.add(socket);
      return 200;
    });
    const webhook = await tenant.createWebhook({ url: endpoint.url, pauseThreshold: 1 });
    await tenant.emit();
    await tenant.rows(webhook, 1);
    await tenant.emit();

    expect(await tenant.rows(webhook, 2)).toMatchObject(Array(2).fill({ success: true, attemptNumber: 1 }));
    expect(endpoint.requests).toHaveLength(3);
    expect(await tenant.read(webhook.path)).toMatchObject({ isActive: true, consecutiveFailures: 0 });
  });
});

describe.concurrent('a redirect', () => {
  it.for([301, 302, 307, 308])(
    'of %i repeats the signed POST, and never sends a GET',
    async (status, { tenant, receiver, subscribe }) => {
      const page = receiver.endpoint();
      const { endpoint, webhook } = await subscribe(redirect(status, page.url));
      await tenant.emit();

      expect(await tenant.rows(webhook, 1)).toMatchObject([{ statusCode: 200, success: true }]);
      expect(page.requests).toMatchObject([{ method: 'POST', body: endpoint.requests[0].body }]);
      expect(page.requests[0].isSignedWith(webhook.secret)).toBe(true);
    },
  );

  it("may be relative, and takes the tenant's headers to no other origin", async ({ tenant, receiver }) => {
    const elsewhere = other.endpoint();
    const near = receiver.at('/a/x').answers(redirect(307, elsewhere.url.replace('https:', '')));
    const start = receiver.at('/a/b/c').answers(redirect(302, '../x'));
    const webhook = await tenant.createWebhook({
      url: start.url,
      headers: { Authorization: 'Bearer theirs' },
    });
    await tenant.emit();
    const [row] = await tenant.rows(webhook, 1);

    const hops = [start, near, elsewhere].flatMap(({ requests }) => requests);
    expect(hops.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer theirs',
      'Bearer theirs',
      undefined,
    ]);
    expect(hops[2].isSignedWith(webhook.secret)).toBe(true);
    expect(await tenant.read(`${webhook.path}/deliveries/${row.publicId}`)).toMatchObject({
      success: true,
      hops: [{ statusCode: 302, location: '../x' }, { statusCode: 307 }],
    });
  });

  it.for([
    [3, { success: true }],
    [4, refusal(/More than 3 redirects/)],
  ])('is followed for three hops at most, in a chain of %i', async ([hops, row], { tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe([...Array(hops).fill(redirect(307, '?next')), 200]);
    await tenant.emit();
    expect(await tenant.rows(webhook, 1)).toMatchObject([row]);
    expect(endpoint.requests).toHaveLength(4);
  });

  it.for([
    ['plain HTTP', forbidden.origin.replace('https', 'http'), /not https/],
    ['an address that is not public', forbidden.origin.replace('https:', ''), /private/],
    ['a port other than 443', `https://localhost:${forbidden.port}`, /port/],
  ])(
    'to %s is final with no status, and nothing is sent there',
    async ([, location, why], { tenant, subscribe }) => {
      const { webhook } = await subscribe(redirect(302, location));
      await tenant.emit();
      expect(await tenant.rows(webhook, 1)).toMatchObject([refusal(why)]);
      expect(forbiddenConnections).toBe(0);
    },
  );
});
