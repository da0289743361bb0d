import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import { makeCertificate } from '../../apps/cli/src/local/certificate.js';
import { atLeast } from './eventually.js';

/** A request as it arrived. */
export class Arrival {
  readonly at = Date.now();
  readonly method: string;
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly rawHeaders: string[];

  constructor(
    request: IncomingMessage,
    readonly body: Buffer,
  ) {
    ({ method: this.method, url: this.url, headers: this.headers, rawHeaders: this.rawHeaders } = request);
  }

  get json() {
    return JSON.parse(this.body.toString());
  }

  /** Checked as a tenant would, with none of the product's code. */
  isSignedWith(secret: string) {
    const [, time, given] = /^t=(\d+),v1=(\w+)$/.exec(String(this.headers['x-mlnd-signature'])) ?? [];
    const expected = createHmac('sha256', secret).update(`${time}.`).update(this.body).digest('hex');
    return given === expected && Math.abs(this.at / 1000 - Number(time)) <= 300;
  }
}

/** A status, a whole answer, or a function that gives one. One that gives nothing has taken over the response. */
export type Reply =
  | number
  | { status: number; headers?: Record<string, string>; body?: string | Buffer }
  | ((arrival: Arrival, response: ServerResponse) => Reply | void | Promise<Reply | void>);

export const retryAfter = (wait: number | string, status = 503): Reply => ({
  status,
  headers: { 'retry-after': `${wait}` },
});

export const redirect = (status: number, location: string): Reply => ({ status, headers: { location } });

/** Never answers. */
export const hang: Reply = () => {};

/** A reply that keeps its requests waiting until `release` says how to answer them, and all later ones. */
export function gate() {
  let release: (reply: Reply) => void;
  const released = new Promise<Reply>((resolve) => (release = resolve));
  return Object.assign(() => released, { release });
}

/** One path of a receiver. */
export class Endpoint {
  readonly requests: Arrival[] = [];
  #replies: Reply[] = [200];

  constructor(
    readonly origin: string,
    readonly path: string,
  ) {}

  get url() {
    return this.origin + this.path;
  }

  /** The next requests get these in turn, and the last one repeats. */
  answers(...replies: Reply[]) {
    this.#replies = replies;
    return this;
  }

  /** Its requests, once there are at least `count`. */
  received(count = 1) {
    return atLeast(count, `requests at ${this.path}`, () => [...this.requests]);
  }

  async take(arrival: Arrival, response: ServerResponse) {
    this.requests.push(arrival);
    let reply: Reply | void = this.#replies.length > 1 ? this.#replies.shift() : this.#replies[0];
    while (typeof reply === 'function') reply = await reply(arrival, response);
    if (typeof reply === 'number') response.writeHead(reply).end();
    else if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
  }
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;

/** An HTTPS server on loopback. An installation can call it once it is listed in `reaches`. */
export async function startReceiver(names = ['localhost', '127.0.0.1']) {
  const { ca, key, cert } = await makeCertificate(names);
  const endpoints = new Map<string, Endpoint>();
  const server = createServer({ key, cert, keepAliveTimeout: 60_000 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => {
      const endpoint = endpoints.get(request.url.split('?')[0]);
      if (endpoint) void endpoint.take(new Arrival(request, Buffer.concat(chunks)), response);
      else response.writeHead(404).end();
    });
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 8192 }), 'listening');
  const { port } = server.address();
  const origin = `https://127.0.0.1:${port}`;

  function at(path: string) {
    if (!endpoints.has(path)) endpoints.set(path, new Endpoint(origin, path));
    return endpoints.get(path);
  }

  return {
    server,
    port,
    origin,
    ca,
    /** The endpoint at a path. It answers 200 until told otherwise. */
    at,
    /** An endpoint at a new path. */
    endpoint: (first: Reply = 200, ...later: Reply[]) => at(`/${randomUUID()}`).answers(first, ...later),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
