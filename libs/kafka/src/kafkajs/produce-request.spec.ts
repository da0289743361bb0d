import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { internal } from './internals.js';
import { replaceProduceEncoder } from './produce-request.js';

const api = internal('protocol/requests/produce');
const original = api.protocol;
replaceProduceEncoder();
vi.setSystemTime('2027-01-02T10:00:00Z');

const encode = async (protocol, fields) =>
  protocol({ version: 7 })({
    acks: -1,
    timeout: 10_000,
    compression: 0,
    producerId: -1,
    ...fields,
  }).request.encode();

// Lengths on both sides of where a varint grows by a byte.
const sized = fc.constantFrom(0, 55, 63, 64, 8183, 8191, 8192).map((length) => Buffer.alloc(length, length));
const bytes = fc.oneof(fc.constant(null), fc.string({ unit: 'binary' }), sized);
const messages = fc.oneof(
  fc.array(fc.record({ key: bytes, value: bytes }, { requiredKeys: ['value'] }), {
    minLength: 1,
    maxLength: 4,
  }),
  fc.constant(Array.from({ length: 70 }, () => ({ value: 'x' }))),
);
const partitions = fc.array(fc.record({ partition: fc.nat(), messages }), { maxLength: 3 });
const topicData = fc.array(fc.record({ topic: fc.string({ minLength: 1 }), partitions }), { maxLength: 3 });

it('writes the same bytes as kafkajs, into a buffer of just their size', () =>
  fc.assert(
    fc.asyncProperty(fc.record({ topicData }), async (fields) => {
      const { buf } = await encode(api.protocol, fields);
      expect(buf.toString('hex')).toBe((await encode(original, fields)).buffer.toString('hex'));
    }),
  ));

it.each([
  ['headers', {}, { headers: { trace: '1' } }],
  ['a timestamp', {}, { timestamp: '5' }],
  ['compression', { compression: 1 }, {}],
  ['a transaction', { transactionalId: 'shop', producerId: '12' }, {}],
])('loses nothing of a request with %s', async (_, request, message) => {
  const partition = { partition: 0, messages: [{ value: 'a' }, { value: 'b', ...message }] };
  const fields = { ...request, topicData: [{ topic: 'events', partitions: [partition] }] };
  expect((await encode(api.protocol, fields)).buffer).toEqual((await encode(original, fields)).buffer);
});
