import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { classifyStatus, type Destination } from '@mlnd/domain';
import type { Connection } from './connection-pool.js';
import type { Deadline } from './deadline.js';
import { startPost } from './start-post.js';

const MAX_EXCERPT_BYTES = 4096;

// A body within both limits is read to its end, which costs less than the next request's handshake.
const MAX_BODY_BYTES = 64 * 1024;
const MAX_BODY_MS = 250;

const SWITCHING_PROTOCOLS = 101;

export const NO_EXCERPT = Buffer.alloc(0);

export interface Answer {
  statusCode: number;
  headers: IncomingHttpHeaders;
  excerpt: Buffer;
}

/**
 * One request and its answer. Once the headers are in, nothing makes it fail.
 * When it settles, the connection is closed or on its way back to the pool.
 */
export function exchange(
  connection: Connection,
  destination: Destination,
  headers: string[],
  body: Buffer,
  deadline: Deadline,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const { socket } = connection;
    let response: IncomingMessage | undefined;
    let excerpt = NO_EXCERPT;
    let bodyBytes = 0;
    let timer: NodeJS.Timeout | undefined;
    let settled = false;

    const keep = (chunk: Buffer) => {
      bodyBytes += chunk.length;
      if (excerpt.length < MAX_EXCERPT_BYTES)
        excerpt = Buffer.concat([excerpt, chunk], Math.min(bodyBytes, MAX_EXCERPT_BYTES));
    };
    const settle = (error?: unknown) => {
      if (settled) return;
      settled = true;
      clearTimeout(timer);
      // Node takes the socket from a response once it is fit for another request.
      if (response?.socket !== null) {
        if (response?.readableLength) keep(response.read() ?? NO_EXCERPT);
        socket.destroy();
        stream.destroy();
      }
      if (response) resolve({ statusCode: response.statusCode ?? 0, headers: response.headers, excerpt });
      else reject(error);
    };
    const settleSoon = () => {
      if (!settled) timer ??= setTimeout(settleUnlessUploading, MAX_BODY_MS);
    };
    // A receiver may accept first and read afterwards. Hanging up would lose what it has just accepted.
    const settleUnlessUploading = () => {
      const uploading = response?.socket && !socket.destroyed && socket.writableLength > 0;
      if (!uploading || classifyStatus(response?.statusCode ?? 0) !== 'accepted') settle();
      else if (timer) timer.refresh();
      else settleSoon();
    };
    const onHead = (head: IncomingMessage) => {
      // Node reports a 101 also when it comes behind a finished answer.
      response ??= head;
      if (head.statusCode === SWITCHING_PROTOCOLS) settle();
      // Most bodies come with their headers and are parsed by the next tick, so they need no timer.
      else process.nextTick(() => head.complete || settleSoon());
    };

    deadline.enter('waiting for the response', settle);
    const stream = startPost(connection, destination, headers, body);
    stream.on('error', (error) => settle(error.cause));
    stream.on('upgrade', onHead);
    stream.on('response', onHead);
    stream.on('data', (chunk: Buffer) => {
      keep(chunk);
      if (bodyBytes <= MAX_BODY_BYTES) return;
      stream.pause();
      settleUnlessUploading();
    });
    // Node reports a TLS write as done only at the end of the turn, and a quick answer can be read before that.
    stream.on('end', () => (response?.socket ? setImmediate(settleUnlessUploading) : settle()));
  });
}
