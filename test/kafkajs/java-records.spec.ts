import { createHash, randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { eventually } from '../support/eventually.js';
import { produceWithJava, type JavaStep } from '../support/java-producer.js';
import { brokerWith, messagesOf, spansOf, valuesOf } from './broker.js';

const CODECS = ['gzip', 'snappy', 'lz4', 'zstd'] as const;
const { brokers, admin, producer, topics, read } = brokerWith({
  gzip: {},
  snappy: {},
  lz4: {},
  zstd: {},
  transactions: {},
  created: { 'retention.ms': '-1' },
  appended: { 'message.timestamp.type': 'LogAppendTime' },
  compacted: { 'cleanup.policy': 'compact', 'segment.ms': '1', 'min.cleanable.dirty.ratio': '0' },
});

// Enough for several blocks of every codec, in one batch.
const TEXTS = Array.from({ length: 300 }, (_, index) =>
  `سلام ${createHash('sha512').update(String(index)).digest('hex')}`.repeat(index % 20),
);
const TIMES = [1_700_000_000_000, 1_700_000_000_007, 1_600_000_000_000, 1, 1_699_999_999_999];
const ONE_BATCH = { 'linger.ms': 30_000, 'batch.size': 1_000_000 };
const ONE_BATCH_A_FETCH = { maxBytesPerPartition: 1 };

const send = (by: string, value: string, key?: Buffer) => ({ by, topic: topics.transactions, value, key });
const TRANSACTIONS: JavaStep[] = [
  send('a', 'aborted 1'),
  send('b', 'aborted 2'),
  send('c', 'kept 1'),
  send('b', 'aborted 3', Buffer.alloc(4)),
  send('b', 'aborted 4'),
  send('plain', 'kept 2', Buffer.alloc(4)),
  send('a', 'aborted 5'),
  // The broker lists aborted transactions by their end, so this one comes before the one that began first.
  { by: 'b', end: 'abort' },
  { by: 'c', end: 'commit' },
  send('b', 'kept 3'),
  send('a', 'aborted 6'),
  { by: 'a', end: 'abort' },
  { by: 'b', end: 'commit' },
  send('a', 'kept 4'),
  { by: 'a', end: 'commit' },
  send('c', 'aborted 7'),
  { by: 'c', end: 'abort' },
];

let startedAt: number;
beforeAll(async () => {
  startedAt = Date.now();
  const transactional = () => ({ 'transactional.id': randomUUID() });
  const keyed = (by: string, key: string) => ({ by, topic: topics.compacted, key, value: `old ${key}` });
  await produceWithJava(
    brokers,
    {
      ...Object.fromEntries(CODECS.map((codec) => [codec, { ...ONE_BATCH, 'compression.type': codec }])),
      a: transactional(),
      b: { ...transactional(), 'compression.type': 'gzip' },
      c: transactional(),
      plain: ONE_BATCH,
    },
    [
      ...CODECS.flatMap((by) => TEXTS.map((value) => ({ by, topic: topics[by], value }))),
      ...[topics.created, topics.appended].flatMap((topic) =>
        TIMES.map((timestamp) => ({ by: 'plain', topic, timestamp, value: null })),
      ),
      ...['a', 'b', 'c'].map((key) => keyed('gzip', key)),
      ...['kept', 'd', 'e', 'f'].map((key) => keyed('plain', key)),
      ...TRANSACTIONS,
    ],
  );
  // A transaction's marker is written after its producer has had the answer.
  await eventually(async () => {
    const [{ high }] = await admin.fetchTopicOffsets(topics.transactions);
    if (Number(high) < TRANSACTIONS.length) throw new Error('A transaction is still open');
  });
});

describe.concurrent("records from Kafka's Java client", () => {
  it.each(CODECS)('reads %s', async (codec) => {
    expect(valuesOf(await read(topics[codec]))).toEqual(TEXTS);
  });

  it('starts in the middle of a compressed batch', async () => {
    expect(valuesOf(await read(topics.snappy, { from: 290 }))).toEqual(TEXTS.slice(290));
  });

  it.each([
    { from: 0, kept: ['kept 1', 'kept 2', 'kept 3', 'kept 4'] },
    { from: 3, kept: ['kept 2', 'kept 3', 'kept 4'] },
    { from: 6, kept: ['kept 3', 'kept 4'] },
    { from: 15, kept: [] },
  ])('shows no aborted record and every other, from offset $from', async ({ from, kept }) => {
    expect(valuesOf(await read(topics.transactions, { from }))).toEqual(kept);
    expect(valuesOf(await read(topics.transactions, { from, ...ONE_BATCH_A_FETCH }))).toEqual(kept);
  });

  it('hands over batches of only markers or aborted records, with their offsets', async () => {
    const batches = await read(topics.transactions, { from: 14, ...ONE_BATCH_A_FETCH });
    expect(spansOf(batches)).toEqual(['14-14: ', '15-15: ', '16-16: ']);
  });

  it("gives each record its producer's time under CreateTime", async () => {
    const messages = messagesOf(await read(topics.created));
    expect(messages.map(({ timestamp }) => timestamp)).toEqual(TIMES.map(String));
  });

  it("gives each record the broker's time under LogAppendTime", async () => {
    const messages = messagesOf(await read(topics.appended));
    const isRecent = (time: number) => startedAt <= time && time <= Date.now();
    expect(messages.map(({ timestamp }) => isRecent(Number(timestamp)))).toEqual(TIMES.map(() => true));
  });

  it('passes a batch that compaction emptied, and one that it shortened, in one fetch each', async () => {
    const messages = ['a', 'b', 'c', 'd', 'e', 'f'].map((key) => ({ key, value: 'new' }));
    await eventually(async () => {
      // Each write rolls the segment, and so lets the cleaner at the one before.
      await producer.send({ topic: topics.compacted, messages });
      expect(valuesOf(await read(topics.compacted))).not.toContain('old f');
    });
    const batches = await read(topics.compacted, ONE_BATCH_A_FETCH);
    expect(spansOf(batches.slice(0, 2))).toEqual(['0-2: ', '3-6: old kept']);
  });
});
