import { setTimeout as sleep } from 'node:timers/promises';
import { prototypeOf } from './internals.js';

interface ConsumerGroup {
  cluster: { refreshMetadata(): Promise<void> };
  recoverFromFetch: (this: ConsumerGroup, error: Error & { type?: string }) => Promise<void>;
}

const LEADER_MOVED = new Set([
  'LEADER_NOT_AVAILABLE',
  'NOT_LEADER_FOR_PARTITION',
  'FENCED_LEADER_EPOCH',
  'UNKNOWN_LEADER_EPOCH',
  'UNKNOWN_TOPIC_OR_PARTITION',
  'KafkaJSTopicMetadataNotLoaded',
]);
const ELECTION_WAIT_MS = 50;

/**
 * Leaves joining to the runner, which stops every fetch first. kafkajs joins from within each broker's fetch when a
 * leader moves: a needless rebalance, and several at once. If the coordinator moves too, as in a broker's restart,
 * heartbeats can end up at the new one and commits at the old, which refuses them for good.
 */
export function joinOnceAtATime(): void {
  const group = prototypeOf<ConsumerGroup>('consumer/consumerGroup');
  const { recoverFromFetch } = group;
  group.recoverFromFetch = async function (error) {
    // A topic has grown. This is the type on which the runner joins again.
    if (error.name === 'KafkaJSStaleTopicMetadataAssignment') {
      throw Object.assign(error, { type: 'REBALANCE_IN_PROGRESS' });
    }
    if (!LEADER_MOVED.has(error.type ?? error.name)) return recoverFromFetch.call(this, error);
    await sleep(ELECTION_WAIT_MS);
    await this.cluster.refreshMetadata();
  };
}
