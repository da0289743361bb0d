import {
  type Allowance,
  type AttemptResult,
  classifyStatus,
  type Destination,
  type Hop,
  MAX_REDIRECTS,
  MAX_URL_LENGTH,
  readDestination,
  type Refusal,
} from '@mlnd/domain';
import { DestinationGuard, errorCode, isLocalFault, type Resolver } from '@mlnd/runtime';
import { LRUCache } from 'lru-cache';
import { Counts } from '../counts.js';
import { type Connection, ConnectionPool, type IdleLimits } from './connection-pool.js';
import { Deadline } from './deadline.js';
import { type Dial, Dialler } from './dialler.js';
import { type Answer, exchange } from './exchange.js';
import { answered, failed, refused, unanswered } from './results.js';

export interface EndpointClientOptions {
  allow: readonly Allowance[];
  timeoutMs: number;
  resolver?: Resolver;
  dialler?: Dial;
  /** Trusted in place of Node's authorities and NODE_EXTRA_CA_CERTS. */
  ca?: string;
  idleLimits?: Partial<IdleLimits>;
}

export interface EndpointRequest {
  url: string;
  body: Buffer;
  /** Ours, sent on every hop. `Host` and `Content-Length` are added. */
  headers: Record<string, string>;
  /** Sent only until a redirect leaves the URL's origin. */
  tenantHeaders: Record<string, string>;
  /** Asked just before each request is written. */
  mayStart: () => boolean;
}

/** `mayStart` said no, so the attempt has no result. */
export class StartWithheld extends Error {}

const SLOW_HANDSHAKE_MS = 2500;
const MAX_PARSED_URLS = 20_000;
const CLOSED_BY_RECEIVER = new Set(['ECONNRESET', 'ECONNABORTED', 'EPIPE']);

/** Makes attempts. Whatever an endpoint causes is a result; only a fault of ours rejects. */
export class EndpointClient {
  readonly #guard: DestinationGuard;
  readonly #dialler: Dialler;
  readonly #pool: ConnectionPool;
  readonly #running = new Set<Deadline>();
  /** How many requests will want a connection once their name is looked up, by origin. */
  readonly #arriving = new Counts();
  readonly #destinations = new LRUCache<string, Destination | Refusal>({ max: MAX_PARSED_URLS });

  constructor(private readonly options: EndpointClientOptions) {
    this.#guard = new DestinationGuard(options.allow, options.resolver);
    this.#dialler = new Dialler(options.dialler, options.ca);
    this.#pool = new ConnectionPool(options.idleLimits);
  }

  async post(request: EndpointRequest): Promise<AttemptResult> {
    const hops: Hop[] = [];
    const deadline = new Deadline(this.options.timeoutMs);
    this.#running.add(deadline);
    try {
      return await this.#follow(request, hops, deadline);
    } catch (error) {
      // Idle connections hold the very descriptors, ports and memory that ran out.
      if (isLocalFault(error)) this.#pool.closeIdle();
      return failed(error, hops);
    } finally {
      deadline.clear();
      this.#running.delete(deadline);
    }
  }

  /** Whether a request to the URL would find no idle connection left for it. */
  needsHandshake(url: string): boolean {
    const destination = this.#destinationOf(url);
    if (typeof destination === 'string') return false;
    return this.#pool.idleTo(destination.origin) <= this.#arriving.of(destination.origin);
  }

  /** Closes every connection. Attempts that still have no answer reject. */
  close(): void {
    this.#pool.close();
    for (const deadline of this.#running) deadline.abort(new Error('The endpoint client was closed'));
  }

  async #follow(request: EndpointRequest, hops: Hop[], deadline: Deadline): Promise<AttemptResult> {
    let destination = this.#destinationOf(request.url);
    while (typeof destination !== 'string') {
      let addresses: readonly string[] | Refusal;
      this.#arriving.add(destination.origin, 1);
      try {
        addresses = await this.#admit(destination, deadline);
      } finally {
        this.#arriving.add(destination.origin, -1);
      }
      if (typeof addresses === 'string') return refused(addresses, hops);
      const answer = await this.#send(request, destination, addresses, deadline);
      const kind = classifyStatus(answer.statusCode);
      if (kind !== 'redirect') return answered(kind, answer, hops);

      // Node reads headers as Latin-1, and servers write a Location in UTF-8.
      const location = Buffer.from(answer.headers.location ?? '', 'latin1').toString();
      hops.push({
        statusCode: answer.statusCode,
        location: location.slice(0, MAX_URL_LENGTH).toWellFormed(),
      });
      if (!location) return unanswered('final', 'Refused a redirect with no Location', hops);
      if (hops.length > MAX_REDIRECTS)
        return unanswered('final', `More than ${MAX_REDIRECTS} redirects`, hops);
      const next = readDestination(location, this.options.allow, destination.href);
      if (typeof next !== 'string' && next.origin !== destination.origin)
        request = { ...request, tenantHeaders: {} };
      destination = next;
    }
    return refused(destination, hops);
  }

  #destinationOf(url: string): Destination | Refusal {
    let destination = this.#destinations.get(url);
    if (!destination) this.#destinations.set(url, (destination = readDestination(url, this.options.allow)));
    return destination;
  }

  #admit(destination: Destination, deadline: Deadline): Promise<readonly string[] | Refusal> {
    return new Promise((resolve, reject) => {
      deadline.enter('looking up the name', reject);
      this.#guard.admit(destination).then(resolve, reject);
    });
  }

  async #send(
    request: EndpointRequest,
    destination: Destination,
    addresses: readonly string[],
    deadline: Deadline,
  ): Promise<Answer> {
    for (let mayReuse = true; ; mayReuse = false) {
      const connection =
        (mayReuse ? this.#pool.take(destination.origin, addresses) : undefined) ??
        (await this.#connect(destination, addresses, deadline, mayReuse));
      const isReused = connection.idleSince > 0;
      try {
        return await write(connection, request, destination, deadline);
      } catch (error) {
        // A receiver may close an idle connection just as we write to it, and has then done no wrong.
        if (!isReused || connection.hasAnswered || !CLOSED_BY_RECEIVER.has(errorCode(error) ?? ''))
          throw error;
      }
    }
  }

  /** A busy receiver can be slow to accept while it answers well on open connections. Then one of those will do. */
  async #connect(
    destination: Destination,
    addresses: readonly string[],
    deadline: Deadline,
    mayReuse: boolean,
  ): Promise<Connection> {
    const { origin } = destination;
    let freed: Connection | undefined;
    const takeFreed = () => {
      freed ??= this.#pool.take(origin, addresses);
      if (freed) deadline.interrupt(new Error('Another connection was free first'));
    };
    const patience = mayReuse
      ? setTimeout(() => this.#pool.notify(origin, takeFreed), SLOW_HANDSHAKE_MS)
      : undefined;
    try {
      return this.#pool.adopt(origin, await this.#dialler.connect(destination, addresses, deadline));
    } catch (error) {
      if (freed) return freed;
      throw error;
    } finally {
      clearTimeout(patience);
      this.#pool.stopNotifying(origin, takeFreed);
    }
  }
}

function write(
  connection: Connection,
  request: EndpointRequest,
  destination: Destination,
  deadline: Deadline,
) {
  const { body, headers, tenantHeaders } = request;
  if (!request.mayStart()) {
    connection.socket.destroy();
    throw new StartWithheld('The request may no longer start');
  }
  // Node writes a flat list as it is, where it would first copy an object into a table of its own.
  const list = ['Host', destination.authority, 'Content-Length', String(body.length)];
  for (const name in headers) list.push(name, headers[name] ?? '');
  for (const name in tenantHeaders) list.push(name, tenantHeaders[name] ?? '');
  return exchange(connection, destination, list, body, deadline);
}
