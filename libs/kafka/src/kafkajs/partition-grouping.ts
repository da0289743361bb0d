import type { ICustomPartitioner, Message, PartitionerArgs } from 'kafkajs';
import { replaceModule } from './internals.js';

interface TopicMessages extends Omit<PartitionerArgs, 'message'> {
  messages: Message[];
  partitioner: ReturnType<ICustomPartitioner>;
}

/** Sorts a send's messages into partitions in linear time. kafkajs copies the list to add each one. */
export function replacePartitionGrouping(): void {
  replaceModule('producer/groupMessagesPerPartition', groupByPartition);
}

function groupByPartition({ topic, partitionMetadata, messages, partitioner }: TopicMessages) {
  const groups: Record<number, Message[]> = {};
  for (const message of messages) {
    (groups[partitioner({ topic, partitionMetadata, message })] ??= []).push(message);
  }
  return groups;
}
