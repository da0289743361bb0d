import { once } from 'node:events';
import type { AddressInfo, Socket } from 'node:net';
import { createServer, type Server } from 'node:tls';
import type { Certificate } from '../../apps/cli/src/local/certificate.js';
import { LOOPBACK } from '../../apps/cli/src/local/ports.js';
import type { Audience } from './audience.js';
import { serialIn } from './events.js';

const response = (status: string, ...headers: string[]) =>
  Buffer.from([`HTTP/1.1 ${status}`, 'Content-Length: 0', ...headers, '', ''].join('\r\n'));

const OK = response('200 OK');
const OK_AND_CLOSE = response('200 OK', 'Connection: close');
const UNAVAILABLE = response('503 Service Unavailable');

const HEAD = /^POST \/([\w-]+)\/(\d+) .*\r\ncontent-length: (\d+)/is;
/** Every system has reached the event's id by this far into the body. */
const ID_WITHIN_BYTES = 512;

interface Request {
  audience: Audience;
  delivery: number;
  unreadBytes: number;
}

/** Every endpoint. It shares the cores with the system under test, so it reads no more HTTP than the ledger needs. */
export class Receiver {
  readonly #audiences = new Map<string, Audience>();
  readonly #sockets = new Set<Socket>();
  readonly #hanging = new Set<Socket>();
  readonly #server: Server;

  private constructor({ key, cert }: Certificate) {
    this.#server = createServer({ key, cert, noDelay: true }, (socket) => this.#read(socket));
  }

  static async start(certificate: Certificate): Promise<Receiver> {
    const receiver = new Receiver(certificate);
    await once(receiver.#server.listen({ host: LOOPBACK, port: 0, backlog: 4096 }), 'listening');
    return receiver;
  }

  get port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  serve(audience: Audience): void {
    this.#audiences.set(audience.name, audience);
  }

  /** Ends the requests that hang, and gives how many they were. */
  hangUp(): number {
    const count = this.#hanging.size;
    for (const socket of this.#hanging) socket.destroy();
    return count;
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #read(socket: Socket): void {
    let start: Buffer | undefined;
    let request: Request | undefined;
    this.#sockets.add(socket);
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      this.#sockets.delete(socket);
      this.#hanging.delete(socket);
    });
    socket.on('data', (chunk) => {
      if (request) {
        request.unreadBytes -= chunk.length;
      } else {
        start = start ? Buffer.concat([start, chunk]) : chunk;
        request = this.#parse(start);
      }
      if (request?.unreadBytes !== 0) return;
      this.#handle(socket, request);
      start = request = undefined;
    });
  }

  /** Nothing while more has to come. A request that it cannot read is never answered, and so voids the run. */
  #parse(start: Buffer): Request | undefined {
    const headEnd = start.indexOf('\r\n\r\n', 0, 'latin1');
    if (headEnd < 0) return undefined;
    const [, name = '', webhook, length] = HEAD.exec(start.toString('latin1', 0, headEnd)) ?? [];
    const audience = this.#audiences.get(name);
    const bodyBytes = start.length - headEnd - 4;
    if (!audience || bodyBytes < Math.min(Number(length), ID_WITHIN_BYTES)) return undefined;
    const delivery = audience.deliveryOf(serialIn(start, headEnd), Number(webhook));
    return { audience, delivery, unreadBytes: Number(length) - bodyBytes };
  }

  #handle(socket: Socket, request: Request): void {
    const { hangs, delayMs } = request.audience.manner;
    if (hangs) this.#hanging.add(socket);
    else if (delayMs) setTimeout(answer, delayMs, socket, request);
    else answer(socket, request);
  }
}

function answer(socket: Socket, { audience, delivery }: Request): void {
  if (!socket.writable) return;
  if (!audience.accepts(delivery)) socket.write(UNAVAILABLE);
  else if (audience.manner.closesConnections) socket.end(OK_AND_CLOSE);
  else socket.write(OK);
}
