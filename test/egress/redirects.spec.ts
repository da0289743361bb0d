import { expect, it } from 'vitest';
import { BODY, clientOfReceiverThat, PUBLIC, replyWith } from './network.js';

/** Redirects each path in `locations`, and accepts any other. */
const redirecting =
  (locations, status = 307) =>
  (request) => {
    const location = locations[request.path];
    return (location ? replyWith(status, [`Location: ${location}`]) : replyWith(200))(request);
  };

const tenantHeaders = { Authorization: 'Bearer secret' };
const trail = (requests) => requests.map(({ headers, path }) => [headers.host + path, headers.authorization]);

it.each([301, 302, 307, 308])(
  'follows a %i by repeating the signed POST, never with a GET',
  async (status) => {
    const { post, requests } = await clientOfReceiverThat(redirecting({ '/h': '/moved' }, status));
    expect(await post()).toMatchObject({
      statusCode: 200,
      hops: [{ statusCode: status, location: '/moved' }],
    });
    expect(requests[1]).toMatchObject({ method: 'POST', path: '/moved', headers: requests[0].headers });
    expect(await requests[1].body).toEqual(BODY);
  },
);

it("resolves a relative Location, and keeps the tenant's headers on the same origin", async () => {
  const { post, requests } = await clientOfReceiverThat(redirecting({ '/a/b/c': '../x' }));
  await post('https://hooks.example/a/b/c', { tenantHeaders });
  expect(trail(requests)).toEqual([
    ['hooks.example/a/b/c', 'Bearer secret'],
    ['hooks.example/a/x', 'Bearer secret'],
  ]);
});

it("never sends the tenant's headers to another origin, nor to a path that one chose", async () => {
  const { post, requests } = await clientOfReceiverThat(
    redirecting({ '/h': '//other.example/x', '/x': '//hooks.example/admin' }),
  );
  await post(undefined, { tenantHeaders });
  expect(trail(requests)).toEqual([
    ['hooks.example/h', 'Bearer secret'],
    ['other.example/x', undefined],
    ['hooks.example/admin', undefined],
  ]);
});

it('reads a Location as UTF-8', async () => {
  const location = Buffer.from('https://bücher.example/é').toString('latin1');
  const { post, requests } = await clientOfReceiverThat(redirecting({ '/h': location }));
  await post();
  expect(trail(requests)[1]).toEqual(['xn--bcher-kva.example/%C3%A9', undefined]);
});

it('follows three hops, and sends nothing to a fourth', async () => {
  const { post, requests } = await clientOfReceiverThat(
    redirecting({ '/0': '/1', '/1': '/2', '/2': '/3', '/3': '/4' }),
  );
  expect(await post('https://hooks.example/0')).toMatchObject({ kind: 'final', statusCode: null });
  expect(requests.map(({ path }) => path)).toEqual(['/0', '/1', '/2', '/3']);
  expect(await post('https://hooks.example/1')).toMatchObject({ kind: 'accepted' });
});

it.each([
  ['https://inner.example/', 'a private address'],
  ['https://0x7f.1/', 'a private address'],
  ['https://[::ffff:10.0.0.1]/', 'a private address'],
  ['http://hooks.example/', 'a URL that is not https'],
  ['https://hooks.example:8443/', 'a port other than 443'],
  ['https://kim:pass@hooks.example/', 'a URL with credentials'],
])('checks a hop before anything is sent: %s is %s', async (location, target) => {
  const { post, requests, dialled } = await clientOfReceiverThat(redirecting({ '/h': location }), {
    resolve: (name) => [name === 'inner.example' ? '10.0.0.1' : PUBLIC],
  });
  expect(await post()).toMatchObject({
    kind: 'final',
    statusCode: null,
    errorMessage: `Refused a redirect to ${target}`,
    hops: [{ statusCode: 307, location }],
  });
  expect([requests.length, dialled]).toEqual([1, [PUBLIC]]);
});
