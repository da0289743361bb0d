import { OperatorError } from '@mlnd/runtime';
import type { Admin, ConfigEntries } from 'kafkajs';
import type { KafkaClient } from '../kafka-client.js';
import { kafkajs } from '../kafkajs/index.js';
import { type Topic, TOPICS, WEBHOOK_TOPICS, WORK_TOPICS } from '../topics.js';

const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;
const WORK_RETENTION_MS = 7 * 24 * 3_600_000;

export interface TopicDescription {
  topic: Topic;
  partitions: number;
  config: ConfigEntries[];
}

const isAmong = (topics: readonly Topic[], topic: Topic) => topics.includes(topic);

export const retentionOf = (topic: Topic, historyMs: number) =>
  topic === 'webhooks' ? -1 : isAmong(WORK_TOPICS, topic) ? WORK_RETENTION_MS : historyMs;

export function configOf(topic: Topic, historyMs: number, replicas: number): Record<string, string | number> {
  return {
    'cleanup.policy': topic === 'webhooks' ? 'compact' : 'delete',
    'retention.ms': retentionOf(topic, historyMs),
    'max.message.bytes': MAX_MESSAGE_BYTES,
    'message.timestamp.type': 'LogAppendTime',
    'min.insync.replicas': Math.max(1, replicas - 1),
    // Only a closed segment is compacted, and every dispatcher reads this topic whole when it starts.
    ...(topic === 'webhooks' && { 'segment.bytes': 16 * 1024 * 1024 }),
  };
}

/** Those of our topics that exist. */
export async function describeTopics(kafka: KafkaClient, admin: Admin): Promise<TopicDescription[]> {
  const existing = await admin.listTopics();
  const names = TOPICS.map(kafka.nameOf).filter((name) => existing.includes(name));
  if (names.length === 0) return [];

  const { topics } = await admin.fetchTopicMetadata({ topics: names });
  const { resources } = await admin.describeConfigs({
    resources: names.map((name) => ({ type: kafkajs.ConfigResourceTypes.TOPIC, name })),
    includeSynonyms: false,
  });
  return topics.map(({ name, partitions }) => ({
    topic: kafka.topicNamed(name),
    partitions: partitions.length,
    config: resources.find(({ resourceName }) => resourceName === name)?.configEntries ?? [],
  }));
}

export const settingOf = ({ config }: TopicDescription, name: string) =>
  config.find(({ configName }) => configName === name)?.configValue;

/** The partition count that all topics partitioned by webhook must share, once any of them exists. */
export const webhookPartitionsIn = (topics: TopicDescription[]) =>
  WEBHOOK_TOPICS.map((topic) => topics.find((each) => each.topic === topic)).find(Boolean)?.partitions;

/** Refuses topics that would lose records, or split a webhook between two dispatchers. */
export function checkLayout(kafka: KafkaClient, topics: TopicDescription[]): void {
  const missing = TOPICS.find((topic) => !topics.some((each) => each.topic === topic));
  if (missing) throw new OperatorError(`Topic ${kafka.nameOf(missing)} does not exist: run \`mlnd migrate\``);

  for (const description of topics) {
    const fault = faultOf(description, webhookPartitionsIn(topics));
    if (fault) throw new OperatorError(`Topic ${kafka.nameOf(description.topic)} ${fault}`);
  }
}

function faultOf(description: TopicDescription, webhookPartitions: number | undefined): string | undefined {
  const { topic, partitions } = description;
  if (isAmong(WEBHOOK_TOPICS, topic) && partitions !== webhookPartitions) {
    return `has ${partitions} partitions, but every topic partitioned by webhook must have ${webhookPartitions}`;
  }
  const policy = topic === 'webhooks' ? 'compact' : 'delete';
  if (settingOf(description, 'cleanup.policy') !== policy) return `must have cleanup.policy=${policy}`;
  if (topic !== 'events' && Number(settingOf(description, 'max.message.bytes')) < MAX_MESSAGE_BYTES) {
    return `must have max.message.bytes of at least ${MAX_MESSAGE_BYTES}`;
  }
  return undefined;
}
