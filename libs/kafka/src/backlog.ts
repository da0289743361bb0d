import type { KafkaClient } from './kafka-client.js';
import type { FetchResponse } from './kafkajs/fetch-response.js';
import { offsetIn, usableCommitsOf } from './positions.js';
import { type Group, holdOf, type Position, type Topic } from './topics.js';

/** What a reader has still to finish in one topic. */
export interface Backlog {
  topic: Topic;
  /** From the lowest unfinished offset of each partition to its end. */
  records: number;
  /** How long the oldest of them has been due. In a retry topic, the wait that it is there for does not count. */
  overdueMs: number;
}

/** By the group's commits, so it also covers partitions that nobody reads. */
export async function backlogOf(kafka: KafkaClient, group: Group): Promise<Backlog[]> {
  return measure(kafka, await usableCommitsOf(kafka, group));
}

/** For a reader that keeps its own positions. A partition without one is unread. */
export async function backlogFrom(
  kafka: KafkaClient,
  topics: readonly Topic[],
  positions: Position[],
): Promise<Backlog[]> {
  const [lows, highs] = await Promise.all([
    kafka.offsets(topics, 'earliest'),
    kafka.offsets(topics, 'latest'),
  ]);
  const spans = highs.map((end) => ({
    ...end,
    offset: Math.max(offsetIn(positions, end), offsetIn(lows, end)),
    high: end.offset,
  }));
  return measure(kafka, spans);
}

async function measure(kafka: KafkaClient, spans: (Position & { high: number })[]): Promise<Backlog[]> {
  const byTopic = new Map(spans.map(({ topic }) => [topic, { topic, records: 0, overdueMs: 0 }]));
  const unfinished = spans.filter(({ offset, high }) => offset < high);
  await Promise.all(
    unfinished.map(async (span) => {
      const writtenAt = (await timestampAt(kafka, span)) ?? Infinity;
      const backlog = byTopic.get(span.topic) as Backlog;
      backlog.records += span.high - span.offset;
      backlog.overdueMs = Math.max(backlog.overdueMs, Date.now() - writtenAt - holdOf(span.topic));
    }),
  );
  return [...byTopic.values()];
}

/** Undefined if only markers or aborted records are there. */
function timestampAt(kafka: KafkaClient, { topic, partition, offset }: Position) {
  const name = kafka.nameOf(topic);
  return kafka.ask([topic], async (cluster) => {
    const [nodeId = ''] = Object.keys(cluster.findLeaderForPartitions(name, [partition]));
    // However low the limit, a broker answers with one whole batch.
    const { responses } = (await (
      await cluster.findBroker({ nodeId })
    ).fetch({
      maxWaitTime: 0,
      topics: [{ topic: name, partitions: [{ partition, fetchOffset: String(offset), maxBytes: 1 }] }],
    })) as FetchResponse;
    const first = responses[0]?.partitions[0]?.messages.find(
      (record) => Number(record.offset) >= offset && !record.isControlRecord,
    );
    return first && Number(first.timestamp);
  });
}
