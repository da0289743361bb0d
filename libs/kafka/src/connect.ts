import type { Settings } from '@mlnd/runtime';
import { checkGroupAccess } from './groups.js';
import { KafkaClient } from './kafka-client.js';
import { checkLayout, describeTopics } from './provisioning/layout.js';
import { TOPICS } from './topics.js';

/** Connects to an installation's Kafka, and refuses one whose topics are missing or unfit. */
export async function connectKafka(settings: Settings): Promise<KafkaClient> {
  const kafka = new KafkaClient(settings);
  checkLayout(kafka, await kafka.administer((admin) => describeTopics(kafka, admin)));
  await kafka.refresh(TOPICS);
  await checkGroupAccess(kafka);
  return kafka;
}
