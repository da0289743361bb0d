import type { ClientRequest } from 'node:http';
import type { TLSSocket } from 'node:tls';
import type { Dialled } from './dialler.js';
import { sliceWrites } from './slice-writes.js';

export interface IdleLimits {
  perOrigin: number;
  total: number;
  /** A connection closes between this and a quarter more after its last use. */
  idleMs: number;
}

// A batch of answers frees all of a host's connections at once, just before the next batch needs them.
// An open socket holds some 70 KB, or twice that after a large body, so beyond the total a host falls back on
// its TLS session. Half a minute is under the time after which NAT gateways and load balancers forget a connection.
const IDLE_LIMITS: IdleLimits = { perOrigin: 2048, total: 4096, idleMs: 30_000 };

/** A socket to one origin. To `node:http` it is also an agent, one that has nothing to look up. */
export class Connection {
  readonly keepAlive = true;
  /** Whether any byte has come since the last request was written. */
  hasAnswered = false;
  idleSince = 0;

  constructor(
    readonly origin: string,
    readonly address: string,
    readonly socket: TLSSocket,
  ) {}

  addRequest(request: ClientRequest): void {
    this.hasAnswered = false;
    request.onSocket(this.socket);
  }
}

/** Keeps connections between requests. */
export class ConnectionPool {
  /** Longest idle first, as is each origin's list. */
  readonly #idle = new Set<Connection>();
  readonly #byOrigin = new Map<string, Connection[]>();
  readonly #waiting = new Map<string, Set<() => void>>();
  readonly #limits: IdleLimits;
  readonly #sweeper: NodeJS.Timeout;
  #closed = false;

  constructor(limits?: Partial<IdleLimits>) {
    this.#limits = { ...IDLE_LIMITS, ...limits };
    const { idleMs } = this.#limits;
    this.#sweeper = setInterval(() => this.closeIdle(idleMs), idleMs / 4).unref();
  }

  /** Takes in a new socket, which becomes idle whenever `node:http` finds it fit for another request. */
  adopt(origin: string, { socket, address }: Dialled): Connection {
    const connection = new Connection(origin, address, socket);
    const discardIfIdle = () => this.#idle.has(connection) && this.#discard(connection);
    sliceWrites(socket);
    socket.on('free', () => this.#keep(connection));
    socket.on('close', discardIfIdle);
    socket.on('data', () => {
      connection.hasAnswered = true;
      // Bytes that nobody asked for would be read as the answer to the next request.
      discardIfIdle();
    });
    return connection;
  }

  idleTo(origin: string): number {
    return this.#byOrigin.get(origin)?.length ?? 0;
  }

  /** The connection used last, of those that lead to an address that the host still has. */
  take(origin: string, addresses: readonly string[]): Connection | undefined {
    const idle = this.#byOrigin.get(origin);
    for (let connection = idle?.at(-1); connection; connection = idle?.at(-1)) {
      this.#remove(connection);
      if (connection.socket.writable && addresses.includes(connection.address)) return connection;
      connection.socket.destroy();
    }
    return undefined;
  }

  /** Calls `listener` once, when it is its turn at an idle connection to the origin. */
  notify(origin: string, listener: () => void): void {
    if (this.#byOrigin.has(origin)) listener();
    else this.#waiting.set(origin, (this.#waiting.get(origin) ?? new Set()).add(listener));
  }

  stopNotifying(origin: string, listener: () => void): void {
    const waiting = this.#waiting.get(origin);
    if (waiting?.delete(listener) && waiting.size === 0) this.#waiting.delete(origin);
  }

  closeIdle(forAtLeastMs = 0): void {
    const latest = performance.now() - forAtLeastMs;
    for (const connection of this.#idle) {
      if (connection.idleSince > latest) return;
      this.#discard(connection);
    }
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#sweeper);
    this.closeIdle();
  }

  #keep(connection: Connection): void {
    const idle = this.#byOrigin.get(connection.origin) ?? [];
    if (this.#closed || !connection.socket.writable || idle.length >= this.#limits.perOrigin) {
      connection.socket.destroy();
      return;
    }
    connection.idleSince = performance.now();
    if (idle.push(connection) === 1) this.#byOrigin.set(connection.origin, idle);
    this.#idle.add(connection);

    const listener = this.#waiting.get(connection.origin)?.values().next().value;
    if (listener) {
      this.stopNotifying(connection.origin, listener);
      listener();
    }
    if (this.#idle.size <= this.#limits.total) return;
    const [oldest] = this.#idle;
    if (oldest) this.#discard(oldest);
  }

  #discard(connection: Connection): void {
    this.#remove(connection);
    connection.socket.destroy();
  }

  #remove(connection: Connection): void {
    this.#idle.delete(connection);
    const idle = this.#byOrigin.get(connection.origin) ?? [];
    if (idle.at(-1) === connection) idle.pop();
    else idle.splice(idle.indexOf(connection), 1);
    if (idle.length === 0) this.#byOrigin.delete(connection.origin);
  }
}
