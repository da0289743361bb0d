import { generate } from 'selfsigned';
import { afterAll, describe, expect, it } from 'vitest';
import { makeCertificate } from '../../apps/cli/src/local/certificate.js';
import { BAD_RECEIVERS, startBadReceivers } from '../support/bad-receivers.js';
import { rawResponse } from '../support/raw-receiver.js';
import { certificate, clientOn, receiverThat, replyWith, tcpServerThat } from './network.js';

const server = await startBadReceivers(certificate);
afterAll(() => server.close());

describe.each(BAD_RECEIVERS)('a receiver that $name', ({ path, expected }) => {
  it('gives one bounded result, and frees its socket', async () => {
    const { client, post, openSockets } = clientOn(server.port, expected.timedOut && { timeoutMs: 1000 });
    const result = await post(`https://hooks.example${path}`);

    expect(result).toMatchObject(expected);
    expect(result.excerpt.length).toBeLessThanOrEqual(4096);
    for (const { location } of result.hops) expect(location).toMatch(/^\P{Cc}{0,2048}$/u);
    // This closes only idle sockets, so one that the attempt still held would stay open.
    client.close();
    expect(openSockets()).toBe(0);
  });
});

it('takes the answer that comes before a large upload ends, and drops that connection', async () => {
  const { post, openSockets } = clientOn(server.port);
  const result = await post('https://hooks.example/answers-and-stops-reading', {
    body: Buffer.alloc(32 << 20),
  });
  expect(result).toMatchObject({ kind: 'final', statusCode: 404 });
  expect(openSockets()).toBe(0);
});

it('finishes a large upload to a receiver that accepts first and reads later', async () => {
  const body = Buffer.alloc(8 << 20);
  const { port, requests } = await receiverThat(({ socket }) => {
    socket.pause().write(rawResponse(200));
    setTimeout(() => socket.resume(), 600);
  });
  expect(await clientOn(port).post(undefined, { body })).toMatchObject({ kind: 'accepted' });
  expect(await requests[0].body).toHaveLength(body.length);
});

describe('a bad handshake is retried, sends nothing and names what to fix', () => {
  const DAY = 86_400_000;

  async function expectHandshakeFailure(options, ca, errorMessage) {
    const receiver = await receiverThat(replyWith(200), options);
    const { post, openSockets } = clientOn(receiver.port, { ca });
    expect(await post()).toMatchObject({ kind: 'retryable', statusCode: null, errorMessage });
    expect(receiver.requests).toEqual([]);
    expect(openSockets()).toBe(0);
  }

  async function selfSigned(fromDay, toDay) {
    const { cert, private: key } = await generate([{ name: 'commonName', value: 'hooks.example' }], {
      keyType: 'ec',
      algorithm: 'sha256',
      notBeforeDate: new Date(Date.now() + fromDay * DAY),
      notAfterDate: new Date(Date.now() + toDay * DAY),
    });
    return { cert, key };
  }

  it.each([
    [-2, -1, 'TLS certificate expired'],
    [1, 2, 'TLS certificate not valid yet'],
  ])('a certificate valid from day %i to day %i', async (from, to, message) => {
    const own = await selfSigned(from, to);
    await expectHandshakeFailure(own, own.cert, message);
  });

  it('a self-signed certificate', async () => {
    await expectHandshakeFailure(
      await selfSigned(-1, 1),
      certificate.ca,
      expect.stringContaining('self-signed'),
    );
  });

  it('a certificate from an unknown authority', async () => {
    const { cert, key } = await makeCertificate(['hooks.example']);
    await expectHandshakeFailure({ cert, key }, certificate.ca, expect.stringContaining('not trusted'));
  });

  it("another host's certificate", async () => {
    const other = await makeCertificate(['other.example']);
    await expectHandshakeFailure(other, other.ca, 'TLS certificate does not match the host name');
  });

  it('a demand for a client certificate', async () => {
    const demanding = { ...certificate, requestCert: true };
    await expectHandshakeFailure(demanding, certificate.ca, expect.stringContaining('client certificate'));
  });

  it.each([
    ['plain HTTP', (socket) => socket.write('HTTP/1.1 400 Bad Request\r\n\r\n'), /^TLS handshake failed/],
    ['a close', (socket) => socket.end(), /^Connection closed/],
    ['a reset', (socket) => socket.resetAndDestroy(), /^Connection closed/],
  ])('%s in place of TLS', async (_, answer, message) => {
    const { post } = clientOn(await tcpServerThat((socket) => socket.once('data', () => answer(socket))));
    expect(await post()).toMatchObject({ kind: 'retryable', errorMessage: expect.stringMatching(message) });
  });
});
