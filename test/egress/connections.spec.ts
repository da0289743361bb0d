import { describe, expect, it, vi } from 'vitest';
import { rawResponse } from '../support/raw-receiver.js';
import {
  clientOfReceiverThat,
  clientOn,
  deadSocket,
  OTHER_PUBLIC,
  PUBLIC,
  receiverThat,
  replyWith,
} from './network.js';

const ACCEPTED = { kind: 'accepted' };
const EVENTUALLY = { timeout: 20_000 };

it('uses one connection for requests that follow each other', async () => {
  const { post, requests } = await clientOfReceiverThat(replyWith(200, [], 'ok'));
  for (let n = 0; n < 20; n++) await post(`https://hooks.example/${n}`);
  expect(requests.at(-1).turn).toBe(20);
  expect(requests[0].socket.isSessionReused()).toBe(false);
});

it('knows beforehand whether a request will need a handshake', async () => {
  const { client, post } = await clientOfReceiverThat(replyWith(200));
  const url = 'https://hooks.example/';
  expect(client.needsHandshake(url)).toBe(true);
  await post(url);
  expect([url, 'https://a.hooks.example/'].map((each) => client.needsHandshake(each))).toEqual([false, true]);

  const takesTheIdleOne = post(url);
  expect(client.needsHandshake(url)).toBe(true);
  await takesTheIdleOne;
  expect(client.needsHandshake(url)).toBe(false);
});

it('gives each of many requests at once its own answer', async () => {
  const echo = (request) => replyWith(200, [], request.path)(request);
  const { post, dialled } = await clientOfReceiverThat(echo);
  const paths = Array.from({ length: 100 }, (_, n) => `/${n}`);
  for (let round = 0; round < 3; round++) {
    const results = await Promise.all(paths.map((path) => post(`https://hooks.example${path}`)));
    expect(results.map(({ excerpt }) => excerpt.toString())).toEqual(paths);
  }
  expect(dialled).toHaveLength(100);
});

it("resumes a host's TLS session, and never another's at the same address", async () => {
  const resumed = [];
  const { post } = await clientOfReceiverThat(({ socket }) => {
    resumed.push(socket.isSessionReused());
    socket.end(rawResponse(200, ['Connection: close']));
  });
  for (const host of ['a', 'b', 'a', 'b']) await post(`https://${host}.hooks.example/`);
  expect(resumed).toEqual([false, false, true, true]);
  expect((await post('https://uncertified.example/')).errorMessage).toMatch(/does not match/);
});

it('leaves a connection behind when DNS no longer names its address', async () => {
  const resolve = vi.fn(() => [OTHER_PUBLIC]).mockReturnValueOnce([PUBLIC]);
  const { post, dialled, openSockets } = await clientOfReceiverThat(replyWith(200), { resolve });
  await post();
  await post();
  expect([dialled, openSockets()]).toEqual([[PUBLIC, OTHER_PUBLIC], 1]);
});

describe('a kept-alive connection', () => {
  const secondTurn = (misbehave) => (request) =>
    request.turn === 2 ? misbehave(request.socket) : replyWith(200)(request);

  it.each(['end', 'destroy'])('that meets %s() as the next request starts is no failure', async (close) => {
    const { post, dialled } = await clientOfReceiverThat(secondTurn((socket) => socket[close]()));
    await Promise.all([post(), post()]);
    expect(await post()).toMatchObject(ACCEPTED);
    expect(dialled).toHaveLength(3);
  });

  it('is replaced only once', async () => {
    const { post, requests } = await clientOfReceiverThat((request) =>
      requests.length > 1 ? request.socket.destroy() : replyWith(200)(request),
    );
    await post();
    expect(await post()).toMatchObject({ kind: 'retryable' });
    expect(requests).toHaveLength(3);
  });

  it('that closes after it began to answer is a failure, since it had not been closed', async () => {
    const { post, requests } = await clientOfReceiverThat(secondTurn((socket) => socket.end('HTTP/1.1 2')));
    await post();
    expect(await post()).toMatchObject({ kind: 'retryable' });
    expect(requests).toHaveLength(2);
  });

  it('that speaks while idle is dropped, so that its words answer no request', async () => {
    const { post, requests, openSockets } = await clientOfReceiverThat(replyWith(200));
    await post();
    requests[0].socket.write(rawResponse(408));
    await expect.poll(openSockets, EVENTUALLY).toBe(0);
    expect(await post()).toMatchObject(ACCEPTED);
  });
});

describe('idle connections', () => {
  it('are bounded for each origin', async () => {
    const { post, openSockets } = await clientOfReceiverThat(replyWith(200), {
      idleLimits: { perOrigin: 2 },
    });
    await Promise.all([post(), post(), post(), post(), post('https://other.example/')]);
    expect(openSockets()).toBe(3);
  });

  it('are bounded in total, and the longest idle goes first', async () => {
    const { post, requests } = await clientOfReceiverThat(replyWith(200), { idleLimits: { total: 2 } });
    for (const host of ['a', 'b', 'a', 'c', 'a', 'b']) await post(`https://${host}.hooks.example/`);
    expect(requests.map(({ turn }) => turn)).toEqual([1, 1, 2, 1, 3, 1]);
  });

  it('expire', async () => {
    const { post, receiver } = await clientOfReceiverThat(replyWith(200), { idleLimits: { idleMs: 100 } });
    await post();
    await expect.poll(() => receiver.open.size, EVENTUALLY).toBe(0);
  });
});

it('sends on a connection that becomes free while new ones are not accepted', async () => {
  const { port, requests } = await receiverThat(replyWith(200));
  const places = [port];
  const { post, dialled, openSockets } = clientOn(() => places.pop() ?? deadSocket());
  expect(await Promise.all([post(), post(), post()])).toMatchObject([ACCEPTED, ACCEPTED, ACCEPTED]);
  expect([dialled.length, requests.at(-1).turn, openSockets()]).toEqual([3, 3, 1]);
});
