import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Destination } from '@mlnd/domain';
import type { Connection } from './connection-pool.js';
import type { Deadline } from './deadline.js';
import { startPost } from './start-post.js';

const MAX_EXCERPT_BYTES = 4096;

// A body within both limits is read to its end, which costs less than the next request's handshake.
const MAX_BODY_BYTES = 64 * 1024;
const MAX_BODY_MS = 250;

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
    let response: IncomingMessage | undefined;
    let excerpt = NO_EXCERPT;
    let bodyBytes = 0;
    let bodyTimer: NodeJS.Timeout | undefined;
    let settled = false;

    const settle = (error?: unknown) => {
      settled = true;
      clearTimeout(bodyTimer);
      if (response) resolve({ statusCode: response.statusCode ?? 0, headers: response.headers, excerpt });
      else reject(error);
    };
    const hangUp = (error?: unknown) => {
      if (settled) return;
      settle(error);
      connection.socket.destroy();
      stream.destroy();
    };

    deadline.enter('waiting for the response', hangUp);
    const stream = startPost(connection, destination, headers, body);
    stream.on('error', (error) => hangUp(error.cause));
    stream.on('upgrade', (switched: IncomingMessage) => {
      response = switched;
      hangUp();
    });
    stream.on('response', (head: IncomingMessage) => {
      response = head;
      // Most bodies come with their headers and are parsed by the next tick, so they need no timer.
      process.nextTick(() => {
        if (!head.complete && !settled) bodyTimer = setTimeout(hangUp, MAX_BODY_MS);
      });
    });
    stream.on('data', (chunk: Buffer) => {
      bodyBytes += chunk.length;
      if (excerpt.length < MAX_EXCERPT_BYTES)
        excerpt = Buffer.concat([excerpt, chunk], Math.min(bodyBytes, MAX_EXCERPT_BYTES));
      if (bodyBytes > MAX_BODY_BYTES) hangUp();
    });
    stream.on('end', () => {
      // Node lets go of the socket if it can carry another request. If not, the receiver
      // is closing it, or answered before the upload ended and may never read the rest.
      if (response?.socket || response?.statusCode === 101) hangUp();
      else settle();
    });
  });
}
