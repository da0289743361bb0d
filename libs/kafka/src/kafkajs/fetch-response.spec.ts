import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeFetchResponse } from './fetch-response.js';
import { internal } from './internals.js';

const Encoder = internal('protocol/encoder');
const Record = internal('protocol/recordBatch/record/v0');
const { RecordBatch } = internal('protocol/recordBatch/v0');
const original = internal('protocol/requests/fetch/v11/response');

const [GZIP, LOG_APPEND_TIME, CONTROL] = [0x01, 0x08, 0x20];
const COUNT_AT = 57;
const MIB = 1024 * 1024;

/** One batch, written by kafkajs. */
async function batchOf({ records, flags = 0, lastOffsetDelta = records.length - 1, ...header }) {
  const encoded = records.map((record, offsetDelta) => Record({ offsetDelta, ...record }));
  const { buffer } = await RecordBatch({ ...header, lastOffsetDelta, records: encoded });
  buffer[22] |= flags;
  return buffer;
}

function responseOf(bytes, { aborted = [], errorCode = 0, replica = -1 } = {}) {
  const partition = new Encoder().writeInt32(4).writeInt16(errorCode);
  partition.writeInt64(99).writeInt64(98).writeInt64(0);
  partition.writeArray(
    aborted.map((each) => new Encoder().writeInt64(each.producerId).writeInt64(each.first)),
  );
  partition.writeInt32(replica).writeBytes(bytes);
  const topic = new Encoder().writeString('events').writeArray([partition]);
  return new Encoder().writeInt32(7).writeInt16(0).writeInt32(0).writeArray([topic]).buffer;
}

const messagesIn = ({ responses }) => responses[0]?.partitions[0].messages ?? [];
const shown = (response) =>
  messagesIn(response)
    .filter(({ isControlRecord }) => !isControlRecord)
    .map(({ offset, timestamp, key, value }) => ({ offset, timestamp, key, value }));
const offsetsIn = (bytes) => shown(decodeFetchResponse(bytes)).map(({ offset }) => Number(offset));
const lastOffsetIn = (bytes) => messagesIn(decodeFetchResponse(bytes)).at(-1)?.offset;

const bytes = fc.uint8Array({ maxLength: 200, size: 'max' }).map((array) => Buffer.from(array));
const record = fc.record({
  key: fc.option(bytes),
  value: fc.option(bytes),
  timestampDelta: fc.integer({ min: -(2 ** 42), max: 2 ** 42 }),
  headers: fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), bytes, { maxKeys: 2 }),
});
const batch = fc.record({
  records: fc.array(record, { minLength: 1, maxLength: 5 }),
  firstOffset: fc.integer({ min: 0, max: 2 ** 52 }),
  firstTimestamp: fc.integer({ min: -1, max: 2 ** 43 }),
  maxTimestamp: fc.integer({ min: 1, max: 2 ** 43 }),
  compression: fc.constantFrom(0, GZIP),
  flags: fc.constantFrom(0, LOG_APPEND_TIME),
});

describe('a fetch response', () => {
  it('holds the same records as kafkajs reads from it', () =>
    fc.assert(
      fc.asyncProperty(fc.array(batch, { minLength: 1, maxLength: 4 }), async (batches) => {
        const response = responseOf(Buffer.concat(await Promise.all(batches.map(batchOf))));
        expect(shown(decodeFetchResponse(response))).toEqual(shown(await original.decode(response)));
      }),
    ));

  it('yields the whole batches, at whichever byte the last is cut off', async () => {
    const first = await batchOf({ records: [{ value: 'a' }, { value: 'b' }] });
    const both = Buffer.concat([first, await batchOf({ firstOffset: 2, records: [{ value: 'c' }] })]);
    for (let length = 0; length < both.length; length++) {
      const response = responseOf(both.subarray(0, length));
      expect([offsetsIn(response), lastOffsetIn(response)]).toEqual(
        length < first.length ? [[], undefined] : [[0, 1], '1'],
      );
    }
  });

  it.each([[[]], [[{ value: 'kept' }]]])(
    'ends where a compacted batch ended, with %j left',
    async (records) => {
      const response = responseOf(await batchOf({ firstOffset: 10, lastOffsetDelta: 9, records }));
      expect(offsetsIn(response)).toHaveLength(records.length);
      expect(lastOffsetIn(response)).toBe('19');
    },
  );

  it('names a partition without records only for an error or a replica to read from', () => {
    const decode = (fields?) => decodeFetchResponse(responseOf(Buffer.alloc(0), fields));
    expect(decode()).toEqual({ clientSideThrottleTime: 7, responses: [] });
    expect(decode({ errorCode: 6 }).responses[0].partitions).toMatchObject([{ partition: 4, errorCode: 6 }]);
    expect(decode({ replica: 2 }).responses[0].partitions).toMatchObject([{ preferredReadReplica: 2 }]);
  });

  it('is refused when a batch is in another format, or a record overruns its batch', async () => {
    const altered = async (at, byte) =>
      responseOf((await batchOf({ records: [{ value: 'a' }] })).fill(byte, at, at + 1));
    const [old, overrun] = [await altered(16, 1), await altered(66, 100)];
    expect(() => decodeFetchResponse(old)).toThrow('Offset 0 is in record format 1');
    expect(() => decodeFetchResponse(overrun)).toThrow('a field of 50 bytes where 2 were left');
  });

  it('leaves the batches after 16 MiB of unpacked records for the next fetch', async () => {
    const records = [{ value: Buffer.alloc(9 * MIB) }];
    const batches = [0, 1, 2].map((firstOffset) => batchOf({ firstOffset, records, compression: GZIP }));
    const response = responseOf(Buffer.concat(await Promise.all(batches)));
    expect([offsetsIn(response), lastOffsetIn(response)]).toEqual([[0, 1], '1']);
  });

  it('has one stand-in for a compressed batch of over 500,000 records', async () => {
    const crowded = await batchOf({
      firstOffset: 7,
      lastOffsetDelta: 500_000,
      records: [{}],
      compression: GZIP,
    });
    crowded.writeInt32BE(500_001, COUNT_AT);
    expect(messagesIn(decodeFetchResponse(responseOf(crowded)))).toMatchObject([
      { offset: '500007', value: null, unreadable: expect.stringContaining('offsets 7 to 500007') },
    ]);
  });

  it('shows exactly the committed records, wherever among interleaved transactions it starts', () => {
    const step = fc.record({
      // Equal as numbers, so that only an exact comparison tells them apart.
      producerId: fc.constantFrom(2n ** 60n, 2n ** 60n + 1n, 3n),
      kind: fc.constantFrom('record', 'record', 'record', 'plain', 'commit', 'abort'),
    });
    return fc.assert(
      fc.asyncProperty(
        fc.array(step, { minLength: 1, maxLength: 40, size: 'max' }),
        fc.nat(),
        async (steps, pick) => {
          const from = pick % steps.length;
          const { log, aborted, kept } = await logOf(steps);
          const response = responseOf(Buffer.concat(log.slice(from)), {
            aborted: aborted.filter(({ last }) => last >= from),
          });
          expect(offsetsIn(response)).toEqual(kept.filter((offset) => offset >= from));
          expect(lastOffsetIn(response)).toBe(String(steps.length - 1));
        },
      ),
    );
  });
});

/** The log that the steps leave, one offset each. Every record has the key of an abort marker. */
async function logOf(steps) {
  const [log, aborted, open] = [[], [], new Map()];
  const kept = new Set<number>();
  for (const [offset, { producerId, kind }] of steps.entries()) {
    const isMarker = kind === 'commit' || kind === 'abort';
    const offsets = open.get(producerId) ?? [];
    if (kind === 'record') open.set(producerId, [...offsets, offset]);
    if (isMarker) open.delete(producerId);
    else kept.add(offset);
    if (kind === 'abort') {
      aborted.push({ producerId, first: offsets[0] ?? offset, last: offset });
      for (const each of offsets) kept.delete(each);
    }
    log.push(
      await batchOf({
        firstOffset: offset,
        producerId,
        transactional: kind !== 'plain',
        flags: isMarker ? CONTROL : 0,
        records: [{ key: Buffer.from([0, 0, 0, kind === 'commit' ? 1 : 0]) }],
      }),
    );
  }
  return { log, aborted, kept: [...kept] };
}
