import { OperatorError } from '@mlnd/runtime';
import type { KafkaClient } from './kafka-client.js';
import { type Group, GROUPS, type Position, type Topic, type TopicPartition } from './topics.js';

/** A group's place in one partition. */
export interface Commit extends TopicPartition {
  /** Undefined if Kafka has none, or if the partition no longer holds it. */
  offset: number | undefined;
  metadata: string | null;
  low: number;
  high: number;
}

export const offsetIn = (positions: Position[], { topic, partition }: TopicPartition) =>
  positions.find((each) => each.topic === topic && each.partition === partition)?.offset ?? 0;

/** Where each partition that holds any record ends. A reader has no checkpoint to show for an empty one. */
export async function filledEnds(kafka: KafkaClient, topics: readonly Topic[]): Promise<Position[]> {
  const starts = await kafka.offsets(topics, 'earliest');
  return (await kafka.offsets(topics, 'latest')).filter((end) => end.offset > offsetIn(starts, end));
}

export async function commitsOf(kafka: KafkaClient, group: Group): Promise<Commit[]> {
  const topics: readonly Topic[] = GROUPS[group];
  const groupId = kafka.groupIdOf(group);
  await kafka.refresh(topics);
  const { responses } = await kafka.ask(topics, async (cluster) =>
    (await cluster.findGroupCoordinator({ groupId })).offsetFetch({
      groupId,
      topics: topics.map((topic) => ({
        topic: kafka.nameOf(topic),
        partitions: kafka.partitionsOf(topic),
      })) as never,
    }),
  );
  // Read after the commits, so that a live group's commit is never beyond the end.
  const [lows, highs] = await Promise.all([
    kafka.offsets(topics, 'earliest'),
    kafka.offsets(topics, 'latest'),
  ]);

  return responses.flatMap(({ topic: name, partitions }) => {
    const isKnownTopic = partitions.some(({ offset }) => Number(offset) >= 0);
    return partitions.map((stored) => {
      const place = { topic: kafka.topicNamed(name), partition: stored.partition };
      const [low, high] = [offsetIn(lows, place), offsetIn(highs, place)];
      // -1 beside partitions that have commits is a partition that was added since: it is read from its start.
      const offset = stored.offset === '-1' && isKnownTopic ? 0 : Number(stored.offset);
      const { metadata = null } = stored as { metadata?: string | null };
      return { ...place, low, high, metadata, offset: low <= offset && offset <= high ? offset : undefined };
    });
  });
}

/** The same, for a caller that cannot go on without each offset. */
export async function usableCommitsOf(kafka: KafkaClient, group: Group): Promise<(Commit & Position)[]> {
  return (await commitsOf(kafka, group)).map(({ offset, ...commit }) => {
    if (offset === undefined) throw lostPosition(kafka, group, commit);
    return { ...commit, offset };
  });
}

export const lostPosition = (kafka: KafkaClient, group: Group, { topic, partition }: TopicPartition) =>
  new OperatorError(
    `Kafka has no usable position for group ${kafka.groupIdOf(group)} in ${kafka.nameOf(topic)}/${partition}, ` +
      'and a guess would lose or resend events. Stop the dispatchers, then choose with ' +
      '`mlnd migrate --missing-offsets earliest|latest|<time>`',
  );
