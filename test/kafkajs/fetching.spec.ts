import { describe, expect, it } from 'vitest';
import { atLeast } from '../support/eventually.js';
import { brokerWith, messagesOf, spansOf, valuesOf } from './broker.js';

const { admin, producer, topics, consume, read } = brokerWith({ idle: {}, cut: {}, large: {}, many: {} }, 3);

describe.concurrent('fetching', () => {
  it('hands over nothing from idle partitions, and still sends heartbeats and commits', async () => {
    const topic = topics.idle;
    const { consumer, groupId, batches } = await consume(topic, { heartbeatInterval: 50 });
    const heartbeats: unknown[] = [];
    consumer.on(consumer.events.HEARTBEAT, (event) => heartbeats.push(event));
    await atLeast(3, 'heartbeats', () => heartbeats);

    await producer.send({ topic, messages: [{ partition: 1, value: 'only' }] });
    await atLeast(1, 'batch', () => batches);
    await consumer.commitOffsets([{ topic, partition: 1, offset: '1', metadata: 'note' }]);
    await atLeast(heartbeats.length + 3, 'heartbeats', () => heartbeats);
    await consumer.disconnect();

    expect(spansOf(batches)).toEqual(['0-0: only']);
    const [{ partitions }] = await admin.fetchOffsets({ groupId, topics: [topic] });
    expect(partitions).toContainEqual({ partition: 1, offset: '1', metadata: 'note' });
  });

  it('fetches a batch again when the size limit cut it off', async () => {
    const values = ['a', 'b', 'c'].map((letter) => letter.repeat(32));
    for (const value of values)
      await producer.send({ topic: topics.cut, messages: [{ partition: 0, value }] });

    // Each batch is 100 bytes: the limits cut the second in its offset, header and record.
    for (const maxBytesPerPartition of [105, 114, 150, 199]) {
      const batches = await read(topics.cut, { maxBytesPerPartition });
      expect(spansOf(batches)).toEqual(values.map((value, offset) => `${offset}-${offset}: ${value}`));
    }
  });

  it('gets past a first batch that is over the size limit, in every partition', async () => {
    const values = ['a', 'b', 'c'].map((letter) => letter.repeat(900_000));
    await producer.send({
      topic: topics.large,
      messages: values.map((value, partition) => ({ partition, value })),
    });
    const batches = await read(topics.large, { maxBytesPerPartition: 1000, maxBytes: 1000 });
    expect(valuesOf(batches).sort()).toEqual(values);
  });

  it('reads back what our encoder wrote, which the broker has checked', async () => {
    const sent = Array.from({ length: 500 }, (_, index) => ({
      key: index % 3 ? Buffer.from(`کلید ${index}`) : null,
      value: index % 7 ? Buffer.alloc(index * 3, index) : null,
    }));
    await producer.send({ topic: topics.many, messages: sent.map((each) => ({ ...each, partition: 2 })) });
    const messages = messagesOf(await read(topics.many));
    expect(messages.map(({ key, value }) => ({ key, value }))).toEqual(sent);
  });
});
