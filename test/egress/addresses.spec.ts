import tls from 'node:tls';
import { allowListSchema } from '@mlnd/domain';
import { describe, expect, it, vi } from 'vitest';
import {
  clientOfReceiverThat,
  clientOn,
  deadSocket,
  errorWith,
  OTHER_PUBLIC,
  PUBLIC,
  PUBLIC_V6,
  receiverThat,
  replyWith,
  tcpServerThat,
} from './network.js';

const ACCEPTED = { kind: 'accepted' };

it.each([
  ['https://bücher.example/h', 'xn--bcher-kva.example', 'xn--bcher-kva.example'],
  ['https://Hooks.Example.:443/h', 'hooks.example', 'hooks.example.'],
])('%s is looked up and named in SNI as %s, with the Host %s', async (url, name, host) => {
  const resolve = vi.fn(() => [PUBLIC]);
  const { post, requests } = await clientOfReceiverThat(replyWith(200), { resolve });
  expect(await post(url)).toMatchObject(ACCEPTED);
  expect(resolve.mock.calls).toEqual([[name]]);
  expect([requests[0].socket.servername, requests[0].headers.host]).toEqual([name, host]);
});

it.each(['localhost', '127.0.0.1'])(
  'reaches an allowed %s with the real resolver and dialler',
  async (host) => {
    const { port } = await receiverThat(replyWith(200));
    const allow = allowListSchema.parse([`127.0.0.1:${port}`]);
    const { post } = clientOn(0, { allow, resolver: undefined, dialler: undefined });
    expect(await post(`https://${host}:${port}/h`)).toMatchObject(ACCEPTED);
  },
);

describe('only checked public addresses are dialled', () => {
  it('of a mixed answer', async () => {
    const resolve = () => ['10.0.0.1', '::1', PUBLIC, '169.254.0.1'];
    const { post, dialled } = clientOn(() => deadSocket(errorWith('ECONNREFUSED')), { resolve });
    expect(await post()).toMatchObject({ kind: 'retryable', errorMessage: 'Connection refused' });
    expect(dialled).toEqual([PUBLIC]);
  });

  it('of a name that resolves public, then private', async () => {
    const resolve = vi.fn(() => ['10.0.0.1']).mockReturnValueOnce([PUBLIC]);
    const { post, dialled, requests } = await clientOfReceiverThat(replyWith(200), { resolve });
    expect(await post()).toMatchObject(ACCEPTED);
    expect(await post()).toMatchObject({
      kind: 'final',
      statusCode: null,
      errorMessage: 'The URL must point to a public address, not a private one',
    });
    expect([dialled, requests.length]).toEqual([[PUBLIC], 1]);
  });
});

describe('one attempt finds the live address', () => {
  const DEAD = {
    refuses: () => deadSocket(errorWith('ECONNREFUSED')),
    'drops packets': () => deadSocket(),
    'never finishes TLS': (silentPort) => silentPort,
  };
  const cases = Object.keys(DEAD).flatMap((how) => [
    [how, [OTHER_PUBLIC, PUBLIC]],
    [how, [PUBLIC, OTHER_PUBLIC]],
  ]);

  it.each(cases)('beside one that %s, in the order %j', async (how, addresses) => {
    const { port, requests } = await receiverThat(replyWith(200));
    const silent = await tcpServerThat(() => {});
    const dead = () => DEAD[how](silent);
    const { post, openSockets } = clientOn((address) => (address === PUBLIC ? port : dead()), {
      resolve: () => addresses,
    });
    expect(await post()).toMatchObject(ACCEPTED);
    expect([requests.length, openSockets()]).toEqual([1, 1]);
  });

  it('when it is slow to connect and the next one fails at once', async () => {
    const { port } = await receiverThat(replyWith(200));
    let connect;
    const lookup = (_name, _options, done) =>
      (connect = () => done(null, [{ address: '127.0.0.1', family: 4 }]));
    const dialler = (wanted) =>
      wanted.host === PUBLIC
        ? tls.connect({ ...wanted, host: 'slow.invalid', port, lookup })
        : deadSocket(errorWith('ENETUNREACH')).on('close', connect);
    const { post } = clientOn(0, { dialler, resolve: () => [PUBLIC, PUBLIC_V6] });
    expect(await post()).toMatchObject(ACCEPTED);
  });

  it('when the name has only an AAAA record', async () => {
    const { post, dialled } = await clientOfReceiverThat(replyWith(200), { resolve: () => [PUBLIC_V6] });
    expect(await post()).toMatchObject(ACCEPTED);
    expect(dialled).toEqual([PUBLIC_V6]);
  });
});

it('blames the address that could be reached, not the family that has no route', async () => {
  const route = (address) => deadSocket(errorWith(address === PUBLIC ? 'ECONNREFUSED' : 'ENETUNREACH'));
  const { post } = clientOn(route, { resolve: () => [PUBLIC_V6, PUBLIC] });
  expect((await post()).errorMessage).toBe('Connection refused');
});

it.each([
  ['EAI_AGAIN', 'DNS lookup failed: the name servers gave no usable answer'],
  ['ENOTFOUND', 'Host name not found'],
])('retries after %s, and does not refuse', async (code, errorMessage) => {
  const resolve = vi.fn(async () => [PUBLIC]).mockRejectedValueOnce(errorWith(code));
  const { post } = await clientOfReceiverThat(replyWith(200), { resolve });
  expect(await post()).toMatchObject({ kind: 'retryable', statusCode: null, errorMessage });
  expect(await post()).toMatchObject(ACCEPTED);
});

it("never repeats an unknown error's own words, which may hold an address", async () => {
  const { post } = clientOn(() => deadSocket(errorWith('EPERM')));
  expect((await post()).errorMessage).toBe('Connection failed');
});
