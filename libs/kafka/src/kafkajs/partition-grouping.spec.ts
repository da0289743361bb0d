import fc from 'fast-check';
import { expect, it } from 'vitest';
import { internal } from './internals.js';
import { replacePartitionGrouping } from './partition-grouping.js';

const original = internal('producer/groupMessagesPerPartition');
replacePartitionGrouping();
const patched = internal('producer/groupMessagesPerPartition');

it('groups messages as kafkajs does, in their order', () => {
  expect(patched).not.toBe(original);
  fc.assert(
    fc.property(fc.array(fc.record({ partition: fc.nat(3), value: fc.string() })), (messages) => {
      const send = {
        topic: 'events',
        partitionMetadata: [{}],
        messages,
        partitioner: ({ message }) => message.partition,
      };
      expect(patched(send)).toEqual(original(send));
    }),
  );
});
