import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import tls from 'node:tls';
import { onTestFinished } from 'vitest';
import { makeCertificate } from '../../apps/cli/src/local/certificate.js';
import { EndpointClient } from '../../apps/dispatcher/src/egress/endpoint-client.js';
import { rawResponse, startRawReceiver } from '../support/raw-receiver.js';

/** Public addresses. They are never dialled: the dialler below leads each to a port on loopback. */
export const [PUBLIC, OTHER_PUBLIC, PUBLIC_V6] = ['93.184.215.14', '93.184.215.15', '2606:2800:21f::1'];

export const BODY = Buffer.from('{"subject":"سلام 😀"}');

export const certificate = await makeCertificate([
  'hooks.example',
  '*.hooks.example',
  'other.example',
  'xn--bcher-kva.example',
  'localhost',
  '127.0.0.1',
]);

export const errorWith = (code, more = {}) =>
  Object.assign(new Error(`${code} at 10.1.2.3`), { code, ...more });

/** An answer that waits for the whole request. */
export const replyWith =
  (...response: Parameters<typeof rawResponse>) =>
  ({ socket, body }) =>
    body.then(() => socket.write(rawResponse(...response)));

export async function receiverThat(onRequest, options: tls.TlsOptions = certificate) {
  const receiver = await startRawReceiver(options, onRequest);
  onTestFinished(() => receiver.close());
  return receiver;
}

/** The port of a server that takes TCP connections and speaks no TLS. */
export async function tcpServerThat(onConnection: (socket: Socket) => unknown) {
  const server = createServer((socket) => onConnection(socket.on('error', () => {}).resume()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** A socket whose connection never completes, or fails with this error. */
export function deadSocket(error?: Error) {
  const lookup = (_name, _options, done) => error && done(error);
  return tls.connect({ host: 'dead.invalid', port: 443, lookup });
}

/**
 * A client on a made-up network. `route` gives an address's port on loopback, or a dead socket;
 * `resolve` stands in for DNS, and by default gives every name one public address.
 */
export function clientOn(route, { resolve = (_name) => [PUBLIC], ...options } = {}) {
  const dialled: string[] = [];
  const sockets: tls.TLSSocket[] = [];
  const client = new EndpointClient({
    allow: [],
    timeoutMs: 20_000,
    ca: certificate.ca,
    resolver: { resolve: async (name) => resolve(name) },
    dialler: (wanted) => {
      const to = typeof route === 'function' ? route(wanted.host) : route;
      const socket = typeof to === 'number' ? tls.connect({ ...wanted, host: '127.0.0.1', port: to }) : to;
      dialled.push(wanted.host);
      sockets.push(socket);
      return socket;
    },
    ...options,
  });
  onTestFinished(() => client.close());
  const post = (url = 'https://hooks.example/h', request = {}) =>
    client.post({
      url,
      body: BODY,
      headers: { 'x-mlnd-signature': 't=1,v1=abc' },
      tenantHeaders: {},
      mayStart: () => true,
      ...request,
    });
  return { client, post, dialled, openSockets: () => sockets.filter((socket) => !socket.destroyed).length };
}

export async function clientOfReceiverThat(onRequest, options = {}) {
  const receiver = await receiverThat(onRequest);
  return { receiver, requests: receiver.requests, ...clientOn(receiver.port, options) };
}
