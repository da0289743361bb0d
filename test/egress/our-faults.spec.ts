import { describe, expect, it, vi } from 'vitest';
import { StartWithheld } from '../../apps/dispatcher/src/egress/endpoint-client.js';
import { rawResponse } from '../support/raw-receiver.js';
import {
  clientOfReceiverThat,
  clientOn,
  deadSocket,
  errorWith,
  OTHER_PUBLIC,
  PUBLIC,
  receiverThat,
  replyWith,
} from './network.js';

const freezeFor = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

describe('running out of something rejects, and gives no result', () => {
  it.each(['EMFILE', 'ENFILE', 'ENOMEM', 'ENOBUFS', 'EADDRNOTAVAIL'])('%s when connecting', async (code) => {
    const { post } = clientOn(() => deadSocket(errorWith(code, { address: PUBLIC })));
    await expect(post()).rejects.toMatchObject({ code });
  });

  it.each([
    ['refuses', errorWith('ECONNREFUSED')],
    ['hangs', undefined],
  ])('also when another address %s', async (_, error) => {
    const route = (address) => deadSocket(address === PUBLIC ? error : errorWith('EMFILE'));
    const { post } = clientOn(route, { timeoutMs: 1500, resolve: () => [OTHER_PUBLIC, PUBLIC] });
    await expect(post()).rejects.toMatchObject({ code: 'EMFILE' });
  });

  it('in DNS, and gives up the idle connections to make room', async () => {
    const resolve = vi.fn().mockResolvedValueOnce([PUBLIC]).mockRejectedValueOnce(errorWith('EMFILE'));
    const { post, openSockets } = await clientOfReceiverThat(replyWith(200), { resolve });
    await post();
    await expect(post()).rejects.toMatchObject({ code: 'EMFILE' });
    expect(openSockets()).toBe(0);
  });
});

describe('when this process stands still past the deadline', () => {
  it('the attempt rejects, and is no time-out', async () => {
    const { post, openSockets } = await clientOfReceiverThat(() => freezeFor(2200), { timeoutMs: 1000 });
    await expect(post()).rejects.toThrow(/stood still/);
    expect(openSockets()).toBe(0);
  });

  it('an answer that came meanwhile counts', async () => {
    const answer = ({ socket }) => socket.write(rawResponse(200), () => freezeFor(2200));
    const { post } = await clientOfReceiverThat(answer, { timeoutMs: 1000 });
    expect(await post()).toMatchObject({ kind: 'accepted' });
  });
});

describe('once mayStart is false, nothing more is written', () => {
  it('on a connection that has just opened', async () => {
    const { port, requests } = await receiverThat(replyWith(200));
    const { post, dialled, openSockets } = clientOn(port);
    await expect(post(undefined, { mayStart: () => dialled.length === 0 })).rejects.toThrow(StartWithheld);
    expect([requests.length, openSockets()]).toEqual([0, 0]);
  });

  it("to a redirect's target", async () => {
    const { post, requests } = await clientOfReceiverThat(replyWith(307, ['Location: /next']));
    await expect(post(undefined, { mayStart: () => requests.length === 0 })).rejects.toThrow(StartWithheld);
    expect(requests).toHaveLength(1);
  });

  it('in place of a stale connection', async () => {
    const { post, requests } = await clientOfReceiverThat((request) =>
      request.turn === 2 ? request.socket.destroy() : replyWith(200)(request),
    );
    await post();
    await expect(post(undefined, { mayStart: () => requests.length < 2 })).rejects.toThrow(StartWithheld);
    expect(requests).toHaveLength(2);
  });
});

it('rejects the attempts that are running when it is closed', async () => {
  const { client, post, openSockets } = await clientOfReceiverThat(() => client.close());
  await expect(post()).rejects.toThrow(/closed/);
  expect(openSockets()).toBe(0);
});
