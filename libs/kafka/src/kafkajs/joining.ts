import { setTimeout as sleep } from 'node:timers/promises';
import { internal, prototypeOf } from './internals.js';

interface ConsumerGroup {
  cluster: { refreshMetadata(): Promise<void> };
  joinAndSync: (this: ConsumerGroup) => Promise<void>;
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
/** After one session the group has dropped the member, and a new consumer does as well. */
const JOIN_PATIENCE_MS = 10_000;

/**
 * Leaves joining to the runner, which stops every fetch first. kafkajs joins from within each broker's fetch when a
 * leader moves: a needless rebalance, and several at once.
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

/**
 * Has a join either succeed or crash the consumer. When one fails, as it does while a new coordinator loads the group,
 * kafkajs goes back to fetching: heartbeats then reach the new coordinator, and commits the old one, for good.
 */
export function finishEveryJoin(): void {
  const { KafkaJSNonRetriableError } = internal<typeof import('kafkajs')>('errors');
  const group = prototypeOf<ConsumerGroup>('consumer/consumerGroup');
  const { joinAndSync } = group;
  group.joinAndSync = async function () {
    const deadline = performance.now() + JOIN_PATIENCE_MS;
    for (;;) {
      try {
        return await joinAndSync.call(this);
      } catch (error) {
        if (performance.now() > deadline) throw new KafkaJSNonRetriableError(error as Error);
        await sleep(ELECTION_WAIT_MS);
      }
    }
  };
}
