import fc from 'fast-check';
import { expect, it } from 'vitest';
import { replaceFetch } from './fetch.js';
import { internal } from './internals.js';

const api = internal('protocol/requests/fetch');
const original = api.protocol;
replaceFetch();

async function callOf(protocol, fields) {
  const { request, requestTimeout } = protocol({ version: 11 })(fields);
  return { ...request, encode: (await request.encode()).buffer.toString('hex'), requestTimeout };
}

const partition = fc.record({
  partition: fc.nat(),
  fetchOffset: fc.maxSafeNat().map(String),
  maxBytes: fc.nat(),
});
const request = fc.record({
  maxWaitTime: fc.nat(),
  minBytes: fc.nat(),
  maxBytes: fc.nat(),
  isolationLevel: fc.constantFrom(0, 1, undefined),
  rackId: fc.string({ unit: 'grapheme' }),
  topics: fc.array(fc.record({ topic: fc.string(), partitions: fc.array(partition) })),
});

it('sends the same request as kafkajs, and waits as long', () =>
  fc.assert(
    fc.asyncProperty(request, async (fields) => {
      expect(await callOf(api.protocol, fields)).toEqual(await callOf(original, fields));
    }),
  ));

it('refuses a broker that is too old for our decoder', () => {
  expect(() => api.protocol({ version: 10 })).toThrow('Kafka 2.3 or newer');
});
