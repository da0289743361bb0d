import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { FetchEconomy } from './fetch-economy.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const ALL = ['x.deliveries/0', 'x.deliveries/1', 'x.retry.1s/0', 'x.retry.1s/1'];

/** Returns a fetch that takes `tookMs`, finds records in the `filled` partitions, and tells what it asked for. */
function fetcher(topics = ['x.deliveries', 'x.retry.1s']) {
  const economy = new FetchEconomy();
  const partitions = [{ partition: 0 }, { partition: 1 }];
  const wanted = { maxWaitTime: 100, minBytes: 1000, topics: topics.map((topic) => ({ topic, partitions })) };
  return async (tookMs, filled = {}) => {
    let sent;
    await economy.fetch(wanted, async (request) => {
      sent = request;
      vi.advanceTimersByTime(tookMs);
      const responses = Object.entries(filled).map(([topicName, partition]) => ({
        topicName,
        partitions: [{ partition }],
      }));
      return { responses };
    });
    const named = sent.topics.flatMap((each) =>
      each.partitions.map((one) => `${each.topic}/${one.partition}`),
    );
    return { ...sent, named };
  };
}

it("leaves a tier's empty partition out for half a second, and no other", async () => {
  const fetch = fetcher();
  expect((await fetch(100, { 'x.retry.1s': 1 })).named).toEqual(ALL);
  expect((await fetch(399, { 'x.retry.1s': 1 })).named).toEqual(ALL.toSpliced(2, 1));
  expect((await fetch(1)).named).toEqual(ALL.toSpliced(2, 1));
  expect((await fetch(1)).named).toEqual(ALL.toSpliced(3, 1));
});

it('never asks for nothing', async () => {
  const fetch = fetcher(['x.retry.1s']);
  await fetch(100);
  expect((await fetch(100)).named).toEqual(ALL.slice(2));
});

it('waits long for a single byte of any partition once idle, until a record comes', async () => {
  const fetch = fetcher();
  await fetch(1001);
  await fetch(10);
  expect(await fetch(10, { 'x.deliveries': 0 })).toMatchObject({ maxWaitTime: 900, minBytes: 1, named: ALL });
  expect(await fetch(10)).toMatchObject({ maxWaitTime: 100, minBytes: 1000 });
});
