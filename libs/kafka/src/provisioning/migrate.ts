import { setTimeout as sleep } from 'node:timers/promises';
import { log, OperatorError, type Settings } from '@mlnd/runtime';
import type { Admin } from 'kafkajs';
import { checkGroupAccess } from '../groups.js';
import { KafkaClient } from '../kafka-client.js';
import { kafkajs } from '../kafkajs/index.js';
import { isDenied } from '../security.js';
import { TOPICS } from '../topics.js';
import {
  checkLayout,
  configOf,
  describeTopics,
  retentionOf,
  settingOf,
  type TopicDescription,
  webhookPartitionsIn,
} from './layout.js';
import { type MissingOffsets, seedOffsets } from './starting-offsets.js';

const DEFAULT_PARTITIONS = 6;
const MOST_REPLICAS = 3;
const SETTLE_MS = 30_000;

/** Creates or checks the topics and the starting offsets. Safe to repeat, and to run twice at once. */
export async function migrateKafka(
  settings: Settings,
  { missingOffsets }: { missingOffsets?: MissingOffsets | undefined } = {},
): Promise<void> {
  const kafka = new KafkaClient(settings);
  try {
    await kafka.administer(async (admin) => {
      await untilSettled(() => createMissingTopics(kafka, admin, settings));
      const topics = await untilSettled(async () => {
        // Metadata that names every leader comes only once the brokers have made the new topics.
        await kafka.offsets(TOPICS, 'latest');
        return describeTopics(kafka, admin);
      });
      checkLayout(kafka, topics);
      await checkGroupAccess(kafka);
      await alignSettings(kafka, admin, topics, settings.MLND_RETENTION);
      await untilSettled(() => seedOffsets(kafka, missingOffsets));
    });
  } finally {
    await kafka.close();
  }
}

/** Repeats a step while the cluster is electing leaders or expiring a dead member. */
async function untilSettled<Result>(step: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + SETTLE_MS;
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (error instanceof OperatorError || isDenied(error) || Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

async function createMissingTopics(kafka: KafkaClient, admin: Admin, settings: Settings): Promise<void> {
  const existing = await describeTopics(kafka, admin);
  const numPartitions = webhookPartitionsIn(existing) ?? settings.MLND_PARTITIONS ?? DEFAULT_PARTITIONS;
  if ((settings.MLND_PARTITIONS ?? numPartitions) !== numPartitions) {
    throw new OperatorError(`MLND_PARTITIONS must stay ${numPartitions}: it was fixed by the first migrate`);
  }
  const missing = TOPICS.filter((topic) => !existing.some((each) => each.topic === topic));
  if (missing.length === 0) return;

  const brokers = (await admin.describeCluster()).brokers.length;
  const replicationFactor = settings.MLND_REPLICATION_FACTOR ?? Math.min(MOST_REPLICAS, brokers);
  if (replicationFactor > brokers) {
    throw new OperatorError(
      `MLND_REPLICATION_FACTOR is ${replicationFactor}, but Kafka has ${brokers} live brokers`,
    );
  }
  const created = admin.createTopics({
    waitForLeaders: false,
    topics: missing.map((topic) => ({
      topic: kafka.nameOf(topic),
      numPartitions,
      replicationFactor,
      configEntries: Object.entries(configOf(topic, settings.MLND_RETENTION, replicationFactor)).map(
        ([name, value]) => ({ name, value: String(value) }),
      ),
    })),
  });
  await created.catch((error: unknown) => {
    if (!isDenied(error)) throw error;
    const names = missing.map(kafka.nameOf).join(', ');
    throw new OperatorError(`This Kafka account may not create topics, and does not see these: ${names}`);
  });
}

async function alignSettings(
  kafka: KafkaClient,
  admin: Admin,
  topics: TopicDescription[],
  historyMs: number,
) {
  for (const description of topics) {
    const name = kafka.nameOf(description.topic);
    const changes = [
      { name: 'retention.ms', value: String(retentionOf(description.topic, historyMs)) },
      // By a producer's own clock, an event could be past its retention on arrival, or beyond every recovery.
      { name: 'message.timestamp.type', value: 'LogAppendTime' },
    ].filter((change) => settingOf(description, change.name) !== change.value);
    if (changes.length === 0) continue;

    // alterConfigs resets every setting that it is not given.
    const kept = description.config
      .filter(({ configSource }) => configSource === kafkajs.ConfigSource.TOPIC_CONFIG)
      .map(({ configName, configValue }) => ({ name: configName, value: configValue }))
      .filter((entry) => !changes.some((change) => change.name === entry.name));
    const configEntries = [...kept, ...changes];
    await admin
      .alterConfigs({
        validateOnly: false,
        resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name, configEntries }],
      })
      .catch((error: unknown) => {
        if (!isDenied(error)) throw error;
        const wanted = changes.map((change) => `${change.name} set to ${change.value}`).join(' and ');
        log.warn(`This account may not alter ${name}: have its ${wanted}`);
      });
  }
}
