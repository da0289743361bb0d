import { expect, it } from 'vitest';
import { KafkaUnavailable, Producer } from './producer.js';

const inPartition = (partition) => ({ webhookId: `wh_0000000${partition}` });

/** A producer on a stand-in for kafkajs, which writes a partition's records unless `skips` says otherwise. */
function producerOn(skips = (_partition, _request) => false, options = {}) {
  const requests = [];
  const written = [];
  async function sendBatch({ topicMessages }) {
    const messages = topicMessages.flatMap(({ topic, messages }) =>
      messages.map((message) => ({ topic, ...message })),
    );
    const taken = messages.filter(({ partition }) => !skips(partition, requests.length));
    requests.push(messages);
    written.push(...taken);
    return taken.map(({ topic, partition }) => ({ topicName: topic, partition }));
  }
  const kafka = {
    connections: { producer: () => ({ connect: async () => {}, sendBatch }) },
    partitionsOf: () => [0, 1, 2],
    nameOf: (topic) => topic,
    topicNamed: (name) => name,
  };
  return { producer: new Producer(kafka, options), requests, written };
}

it('resends the partitions that kafkajs resolved without writing, and only those', async () => {
  const { producer, written } = producerOn((partition, request) => partition === 1 && request < 2);
  await Promise.all([0, 1, 2].map((partition) => producer.publish('deliveries', inPartition(partition))));
  expect(written.map(({ partition }) => partition)).toEqual([0, 2, 1]);
});

it('sends what gathers in one turn as one request', async () => {
  const { producer, requests } = producerOn();
  await Promise.all(
    Array.from({ length: 500 }, (_, index) => producer.publish('attempts', inPartition(index % 3))),
  );
  expect(requests.map((messages) => messages.length)).toEqual([500]);
});

it("cuts a partition's batch at 1 MB, keeps the order, and lets one larger record through alone", async () => {
  const { producer, requests } = producerOn();
  const sizes = [400_000, 400_000, 400_000, 2_000_000, 10];
  await Promise.all(
    sizes.map((size, n) => producer.publish('deliveries', inPartition(0), Buffer.alloc(size, n))),
  );
  expect(requests.map((messages) => messages.map(({ value }) => value.at(-1)))).toEqual([
    [0, 1],
    [2],
    [3],
    [4],
  ]);
});

it('lingers no longer once a request is full', async () => {
  const { producer, requests } = producerOn(undefined, { lingerMs: 3_600_000 });
  const [first] = [0, 1].map(() => producer.publish('retry.1s', inPartition(0), Buffer.alloc(600_000)));
  await first;
  expect(requests).toHaveLength(1);
});

it('lingers no longer once it is hurried, also while the last request is out', async () => {
  const { producer, requests } = producerOn(undefined, { lingerMs: 3_600_000 });
  const hurried = () => {
    const write = producer.publish('deliveries', inPartition(0));
    producer.hurry();
    return write;
  };
  await hurried().then(hurried);
  expect(requests).toHaveLength(2);
});

it('never writes later what it has given up on', async () => {
  let isDown = true;
  const { producer, written } = producerOn(() => isDown, { patienceMs: 500 });
  const refused = producer.publish('commands', inPartition(0)).catch((error) => error);
  expect(await refused).toBeInstanceOf(KafkaUnavailable);

  isDown = false;
  await producer.publish('commands', inPartition(1));
  expect(written.map(({ partition }) => partition)).toEqual([1]);
});
