import http from 'node:http';
import type { Destination } from '@mlnd/domain';
import got, { type Request } from 'got';
import type { Connection } from './connection-pool.js';

/** Node's 16 KiB is too little for some sites' cookies and security policies. */
const MAX_HEADER_BYTES = 64 * 1024;

// A stream from the defaults, since `got.stream` would merge an options object on every call.
const client = got.extend({
  method: 'POST',
  isStream: true,
  decompress: false,
  followRedirect: false,
  throwHttpErrors: false,
  retry: { limit: 0 },
}) as unknown as (url: string) => Request;

/** The connection, path and headers are ours. got would only parse the real URL, and refuse the host `unix`. */
const ANY_URL = 'https://endpoint.invalid/';
const NO_TIMINGS = {};
const noNativeOptions = () => undefined as never;
const ignore = () => {};

/**
 * Has got send a POST on a connection that is already open and checked.
 * got reads its options a microtask from now, so they are set in place, with nothing to merge.
 */
export function startPost(
  connection: Connection,
  destination: Destination,
  headers: string[],
  body: Buffer,
): Request {
  const stream = client(ANY_URL);
  const { options } = stream;
  options.body = body;
  // got's own has 30 keys, mostly about connecting, and Node copies it twice: half of a request's cost.
  options.createNativeRequestOptions = noNativeOptions;
  options.request = () => {
    const request = new http.ClientRequest({
      agent: connection as unknown as http.Agent,
      method: 'POST',
      path: destination.path,
      headers,
      maxHeaderSize: MAX_HEADER_BYTES,
    });
    // got spends eight listeners on timing each phase, unless a request has timings already.
    (request as { timings?: object }).timings = NO_TIMINGS;
    // got listens for one error only, and a second would end the process.
    return request.on('error', ignore);
  };
  return stream;
}
