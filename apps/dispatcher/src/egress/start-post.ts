import http from 'node:http';
import type { Destination } from '@mlnd/domain';
import got, { type Request } from 'got';
import type { Connection } from './connection-pool.js';

/** Node's 16 KiB is too little for some sites' cookies and security policies. */
const MAX_HEADER_BYTES = 64 * 1024;

const client = got.extend({
  method: 'POST',
  isStream: true,
  decompress: false,
  followRedirect: false,
  throwHttpErrors: false,
  retry: { limit: 0 },
  mutableDefaults: true,
});

const NO_TIMINGS = {};
const noOptions = () => undefined as never;
const ignore = () => {};

export function startPost(
  connection: Connection,
  destination: Destination,
  headers: string[],
  body: Buffer,
): Request {
  const stream = client(destination.href) as unknown as Request;
  const { options } = stream;
  options.body = body;
  options.createNativeRequestOptions = noOptions;
  options.request = () => {
    const request = new http.ClientRequest({
      agent: connection as unknown as http.Agent,
      method: 'POST',
      path: destination.path,
      headers,
      maxHeaderSize: MAX_HEADER_BYTES,
    });
    (request as { timings?: object }).timings = NO_TIMINGS;
    return request.on('error', ignore);
  };
  return stream;
}
