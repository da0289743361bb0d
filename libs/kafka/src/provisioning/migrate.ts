import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorError, type Settings } from '@mlnd/runtime';
import type { Admin } from 'kafkajs';
import { checkGroupAccess } from '../groups.js';
import { KafkaClient } from '../kafka-client.js';
import { isDenied } from '../security.js';
import { TOPICS } from '../topics.js';
import { alignSettings } from './align-settings.js';
import { checkLayout, configOf, describeTopics, webhookPartitionsIn } from './layout.js';
import { type MissingOffsets, seedOffsets } from './starting-offsets.js';

const DEFAULT_PARTITIONS = 6;
const MOST_REPLICAS = 3;
const SETTLE_MS = 30_000;

export interface MigrateOptions {
  missingOffsets?: MissingOffsets | undefined;
  /** Whether the operator has set `MLND_RETENTION`, and not left it to its default. */
  isRetentionChosen?: boolean;
}

/** Creates or checks the topics and the starting offsets. Safe to repeat, and to run twice at once. */
export async function migrateKafka(
  settings: Settings,
  { missingOffsets, isRetentionChosen = false }: MigrateOptions = {},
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
      const retention = { historyMs: settings.MLND_RETENTION, mayShorten: isRetentionChosen };
      for (const topic of topics) await alignSettings(kafka, admin, topic, retention);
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
