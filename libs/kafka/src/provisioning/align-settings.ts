import { log } from '@mlnd/runtime';
import type { Admin } from 'kafkajs';
import type { KafkaClient } from '../kafka-client.js';
import { kafkajs } from '../kafkajs/index.js';
import { isDenied } from '../security.js';
import { retentionOf, settingOf, type TopicDescription } from './layout.js';

export interface Retention {
  historyMs: number;
  /** A shorter retention deletes records for good, which a mere default must not do. */
  mayShorten: boolean;
}

const FOREVER = -1;
const spanOf = (retentionMs: number) => (retentionMs === FOREVER ? Infinity : retentionMs);

/** Gives a topic that exists our retention and Kafka's clock, or says what an administrator has to do. */
export async function alignSettings(
  kafka: KafkaClient,
  admin: Admin,
  description: TopicDescription,
  { historyMs, mayShorten }: Retention,
): Promise<void> {
  const name = kafka.nameOf(description.topic);
  const keptMs = Number(settingOf(description, 'retention.ms'));
  const wantedMs = retentionOf(description.topic, historyMs);
  const staysLonger = !mayShorten && spanOf(keptMs) > spanOf(wantedMs);
  if (staysLonger) log.warn(`${name} keeps its retention.ms of ${keptMs}: set MLND_RETENTION to shorten it`);

  const changes = [
    { name: 'retention.ms', value: String(staysLonger ? keptMs : wantedMs) },
    // By a producer's own clock, an event could be past its retention on arrival, or beyond every recovery.
    { name: 'message.timestamp.type', value: 'LogAppendTime' },
  ].filter((change) => settingOf(description, change.name) !== change.value);
  if (changes.length === 0) return;

  // alterConfigs resets every setting that it is not given.
  const kept = description.config
    .filter(({ configSource }) => configSource === kafkajs.ConfigSource.TOPIC_CONFIG)
    .map(({ configName, configValue }) => ({ name: configName, value: configValue }))
    .filter((entry) => !changes.some((change) => change.name === entry.name));
  const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name, configEntries: [...kept, ...changes] };
  const wanted = changes.map((change) => `${change.name} set to ${change.value}`).join(' and ');
  try {
    await admin.alterConfigs({ validateOnly: false, resources: [resource] });
    log.info(`${name} now has its ${wanted}`);
  } catch (error) {
    if (!isDenied(error)) throw error;
    log.warn(`This account may not alter ${name}: have its ${wanted}`);
  }
}
