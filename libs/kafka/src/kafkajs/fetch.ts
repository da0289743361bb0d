import { encodeFetchRequest, type FetchRequest } from './fetch-request.js';
import { decodeFetchResponse } from './fetch-response.js';
import { asEncoder, internal, type Api } from './internals.js';

const FETCH = { apiKey: 1, apiName: 'Fetch', apiVersion: 11 };
const NETWORK_DELAY_MS = 100;

/**
 * Writes fetches and reads their answers with our own code. kafkajs's leaks aborted records, stalls on
 * compacted batches, crashes on a batch that is cut off early, and knows no codec but gzip.
 */
export function replaceFetch(): void {
  const { parse } = internal<{ parse: unknown }>('protocol/requests/fetch/v11/response');
  const response = { decode: decodeFetchResponse, parse };

  internal<Api<FetchRequest>>('protocol/requests/fetch').protocol = ({ version }) => {
    if (version < FETCH.apiVersion)
      throw new RangeError('The broker is too old: Kafka 2.3 or newer is needed');
    return (fields) => ({
      request: { ...FETCH, encode: () => asEncoder(encodeFetchRequest(fields)) },
      response,
      requestTimeout: fields.maxWaitTime + NETWORK_DELAY_MS,
    });
  };
}
