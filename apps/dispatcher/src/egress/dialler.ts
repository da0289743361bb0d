import tls from 'node:tls';
import type { Destination } from '@mlnd/domain';
import { errorCode, isLocalFault } from '@mlnd/runtime';
import { LRUCache } from 'lru-cache';
import type { Deadline } from './deadline.js';

export type Dial = (options: tls.ConnectionOptions) => tls.TLSSocket;

export interface Dialled {
  socket: tls.TLSSocket;
  address: string;
}

// How long an address has, before the next one is tried beside it.
const TCP_HEAD_START_MS = 250;
const TLS_HEAD_START_MS = 2000;
const MAX_ADDRESSES = 8;
const MAX_AT_ONCE = 3;

const UNREACHABLE = new Set(['ENETUNREACH', 'EHOSTUNREACH', 'EADDRNOTAVAIL', 'EAFNOSUPPORT']);

/** Opens verified TLS connections to addresses that the guard has admitted, and to no others. */
export class Dialler {
  readonly #context: tls.SecureContext;

  // By origin, never by address: Node does not check the name again on a resumed session.
  // One holds the server's certificate, about 2 KB, so this is room for some 15,000 hosts.
  readonly #sessions = new LRUCache<string, Buffer>({
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: (session) => session.length,
    ttl: 3_600_000,
  });

  constructor(
    private readonly dial: Dial = tls.connect,
    ca?: string,
  ) {
    this.#context = tls.createSecureContext({ ca });
  }

  /**
   * The first address to finish its handshake wins. Node's `autoSelectFamily` would not do:
   * it abandons an address after 250 ms, which fails a distant host whose other address is dead.
   */
  connect(destination: Destination, addresses: readonly string[], deadline: Deadline): Promise<Dialled> {
    return new Promise((resolve, reject) => {
      const untried = addresses.slice(0, MAX_ADDRESSES);
      const racing = new Set<tls.TLSSocket>();
      const errors: Error[] = [];
      let headStart: NodeJS.Timeout | undefined;

      const drop = (socket: tls.TLSSocket) => racing.delete(socket.destroy());
      const endRace = () => {
        clearTimeout(headStart);
        racing.forEach(drop);
      };
      const fail = (error: unknown) => {
        endRace();
        reject(error);
      };
      const tryNextIn = (waitMs: number) => {
        clearTimeout(headStart);
        if (untried.length > 0) headStart = setTimeout(tryNext, waitMs);
      };
      const tryNext = () => {
        const address = untried.shift();
        if (address === undefined) return;
        const [oldest] = racing;
        if (oldest && racing.size === MAX_AT_ONCE) drop(oldest);
        const socket = this.#open(destination, address);
        racing.add(socket);
        tryNextIn(TCP_HEAD_START_MS);
        socket.once('connect', () => tryNextIn(TLS_HEAD_START_MS));
        socket.once('secureConnect', () => {
          racing.delete(socket);
          endRace();
          resolve({ socket, address });
        });
        // Stays on for the socket's life, since an error with no listener would end the process.
        socket.on('error', (error: Error) => {
          if (!racing.has(socket)) return;
          drop(socket);
          this.#sessions.delete(destination.origin);
          errors.push(error);
          tryNext();
          if (racing.size === 0) fail(mostTelling(errors));
        });
      };

      deadline.enter('connecting', (reason) => fail(errors.find(isLocalFault) ?? reason));
      tryNext();
    });
  }

  #open({ origin, host, port, literal }: Destination, address: string): tls.TLSSocket {
    const socket = this.dial({
      host: address,
      port,
      servername: literal ? undefined : host,
      secureContext: this.#context,
      session: this.#sessions.get(origin),
      // Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn it off.
      rejectUnauthorized: true,
    });
    return socket.setNoDelay().on('session', (session: Buffer) => this.#sessions.set(origin, session));
  }
}

/** A fault of ours comes first, and a family that we have no route to comes last. */
const mostTelling = (errors: Error[]) =>
  errors.find(isLocalFault) ?? errors.find((error) => !UNREACHABLE.has(errorCode(error) ?? '')) ?? errors[0];
