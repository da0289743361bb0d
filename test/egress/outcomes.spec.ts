import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { rawResponse } from '../support/raw-receiver.js';
import { BODY, clientOfReceiverThat, clientOn, replyWith, tcpServerThat } from './network.js';

describe('the request', () => {
  it("is a POST of the body's bytes, with our headers, the tenant's and no others", async () => {
    const { post, requests } = await clientOfReceiverThat(replyWith(200));
    await post('https://hooks.example/a%2Fb/ü?q=%20&r#part', {
      tenantHeaders: { Authorization: 'Bearer x' },
    });

    expect(requests).toMatchObject([{ method: 'POST', path: '/a%2Fb/%C3%BC?q=%20&r' }]);
    expect(await requests[0].body).toEqual(BODY);
    expect(requests[0].headers).toEqual({
      host: 'hooks.example',
      connection: 'keep-alive',
      'content-length': '27',
      'x-mlnd-signature': 't=1,v1=abc',
      authorization: 'Bearer x',
    });
  });

  it('arrives whole at a megabyte', async () => {
    const { post, requests } = await clientOfReceiverThat(replyWith(200));
    const body = Buffer.alloc(1 << 20, 'abcdefg');
    expect(await post(undefined, { body })).toMatchObject({ kind: 'accepted' });
    expect(body.equals(await requests[0].body)).toBe(true);
  });

  it("is not sent with a tenant's header that would break its framing", async () => {
    const { post, requests, openSockets } = await clientOfReceiverThat(replyWith(200));
    const result = await post(undefined, { tenantHeaders: { 'X-Key': 'a\r\nX-Other: b' } });
    expect(result.errorMessage).toBe("One of the webhook's headers cannot be sent");
    expect([requests.length, openSockets()]).toEqual([0, 0]);
  });
});

describe('a status', () => {
  it.each([
    [200, 'accepted', null],
    [201, 'accepted', null],
    [202, 'accepted', null],
    [204, 'accepted', null],
    [299, 'accepted', null],
    [429, 'retryable', 'Too Many Requests'],
    [503, 'retryable', 'Service Unavailable'],
    [303, 'final', 'See Other'],
    [404, 'final', 'Not Found'],
    [522, 'final', 'Status 522'],
  ])('%i is %s after one request', async (statusCode, kind, errorMessage) => {
    const { post, requests } = await clientOfReceiverThat(replyWith(statusCode, ['Location: /else']));
    expect(await post()).toEqual({ kind, statusCode, errorMessage, hops: [], excerpt: Buffer.alloc(0) });
    expect(requests).toHaveLength(1);
  });

  it.each([
    [503, 120_000],
    [404, undefined],
    [200, undefined],
  ])('%i with a Retry-After of 120 asks for a wait of %s', async (statusCode, waitMs) => {
    const { post } = await clientOfReceiverThat(replyWith(statusCode, ['Retry-After: 120']));
    expect((await post()).retryAfterMs).toBe(waitMs);
  });
});

describe('the excerpt', () => {
  it('is the first 4 KiB of the body, whose connection is used again', async () => {
    const page = '0123456789'.repeat(3000);
    const { post, dialled } = await clientOfReceiverThat(replyWith(500, [], page));
    await post();
    expect((await post()).excerpt.toString()).toBe(page.slice(0, 4096));
    expect(dialled).toHaveLength(1);
  });

  it('is not decompressed', async () => {
    const zipped = gzipSync('hello');
    const { post } = await clientOfReceiverThat(
      replyWith(200, ['Content-Encoding: gzip'], zipped.toString('latin1')),
    );
    expect((await post()).excerpt).toEqual(zipped);
  });

  it.each([
    ['stalls', 'Content-Length: 99\r\n\r\nhalf'],
    ['breaks', 'Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\nzz\r\n'],
    ['overruns', 'Content-Length: 4\r\n\r\nhalf and more'],
  ])('holds what came of a body that %s', async (_, rest) => {
    const answer = ({ socket }) => socket.write(`HTTP/1.1 500 Oops\r\n${rest}`);
    const { post } = await clientOfReceiverThat(answer, { timeoutMs: 600_000 });
    expect((await post()).excerpt.toString()).toBe('half');
  });
});

describe('one deadline', () => {
  const timedOut = (stage) => ({
    kind: 'retryable',
    statusCode: null,
    timedOut: true,
    errorMessage: `Timed out after 1 s while ${stage}`,
  });

  it('covers DNS', async () => {
    const { post } = clientOn(0, { timeoutMs: 1000, resolve: () => new Promise(() => {}) });
    expect(await post()).toMatchObject(timedOut('looking up the name'));
  });

  it('covers TLS', async () => {
    const { post, openSockets } = clientOn(await tcpServerThat(() => {}), { timeoutMs: 1000 });
    expect(await post()).toMatchObject(timedOut('connecting'));
    expect(openSockets()).toBe(0);
  });

  it('covers all hops together, though each alone is in time', async () => {
    const slowly = ({ socket, turn }) =>
      setTimeout(() => socket.write(rawResponse(turn < 3 ? 307 : 200, ['Location: /next'])), 600);
    const { post, openSockets } = await clientOfReceiverThat(slowly, { timeoutMs: 1000 });
    expect(await post()).toMatchObject(timedOut('waiting for the response'));
    expect(openSockets()).toBe(0);
  });
});
