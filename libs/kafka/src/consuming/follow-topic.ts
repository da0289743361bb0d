import type { KafkaClient } from '../kafka-client.js';
import type { LogRecord } from '../records.js';
import type { Topic } from '../topics.js';
import { type ReadBatch, TopicReader } from './topic-reader.js';

/** Reads one topic from its start, a record at a time, without Nest. */
export async function followTopic(
  kafka: KafkaClient,
  topic: Topic,
  take: (record: LogRecord) => void | Promise<void>,
): Promise<TopicReader> {
  const reader = new TopicReader(kafka, [topic]);
  reader.readFrom([]);
  await reader.start(async (_, batch) => {
    for (const record of (batch as ReadBatch).records) await take(record);
  });
  return reader;
}
