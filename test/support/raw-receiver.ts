import { once } from 'node:events';
import type { AddressInfo, Socket } from 'node:net';
import { createServer, type TlsOptions, type TLSSocket } from 'node:tls';

export interface RawRequest {
  method: string;
  path: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  socket: TLSSocket;
  /** Counts from 1 on each connection. */
  turn: number;
  /** The body, once all of it has come. */
  body: Promise<Buffer>;
}

export type RawReceiver = Awaited<ReturnType<typeof startRawReceiver>>;

/** A response as it goes on the wire, with one byte for each character. */
export const rawResponse = (status: number | string, headers: string[] = [], body = '') =>
  Buffer.from(
    [`HTTP/1.1 ${status}`, ...headers, `Content-Length: ${body.length}`, '', body].join('\r\n'),
    'latin1',
  );

/** A TLS server on loopback that calls `onRequest` as each request's headers end, and writes nothing itself. */
export async function startRawReceiver(tls: TlsOptions, onRequest: (request: RawRequest) => unknown) {
  const requests: RawRequest[] = [];
  const open = new Set<Socket>();
  const server = createServer(tls, (socket) => {
    socket.setNoDelay().on('error', () => {});
    readRequests(socket, (request) => {
      requests.push(request);
      onRequest(request);
    });
  });
  server.on('connection', (socket: Socket) => open.add(socket.on('close', () => open.delete(socket))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    requests,
    /** The TCP connections that are open now. */
    open,
    async close() {
      for (const socket of open) socket.destroy();
      await new Promise((closed) => server.close(closed));
    },
  };
}

function readRequests(socket: TLSSocket, onRequest: (request: RawRequest) => void) {
  let unread = Buffer.alloc(0);
  let turn = 0;
  let body: { length: number; resolve: (bytes: Buffer) => void } | undefined;
  socket.on('data', (chunk: Buffer) => {
    unread = Buffer.concat([unread, chunk]);
    const headEnd = body ? -1 : unread.indexOf('\r\n\r\n');
    if (headEnd >= 0) {
      const [first = '', ...lines] = unread.toString('latin1', 0, headEnd).split('\r\n');
      const [method = '', path = ''] = first.split(' ');
      const pairs = lines.map((line) => line.split(/: (.*)/));
      const headers = Object.fromEntries(pairs.map(([name = '', value = '']) => [name.toLowerCase(), value]));
      const length = Number(headers['content-length'] ?? 0);
      const whole = new Promise<Buffer>((resolve) => (body = { length, resolve }));
      unread = unread.subarray(headEnd + 4);
      onRequest({ method, path, headers, socket, turn: ++turn, body: whole });
    }
    if (!body || unread.length < body.length) return;
    body.resolve(unread.subarray(0, body.length));
    unread = unread.subarray(body.length);
    body = undefined;
  });
}
