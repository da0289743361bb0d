import { sizeOfString, sum, WireWriter } from './wire-writer.js';

export interface FetchRequest {
  maxWaitTime: number;
  minBytes: number;
  maxBytes: number;
  isolationLevel?: number;
  rackId: string;
  topics: { topic: string; partitions: { partition: number; fetchOffset: string; maxBytes: number }[] }[];
}

const READ_COMMITTED = 1;
const PARTITION_BYTES = 28;

/** Encodes a fetch request into one buffer, where kafkajs allocates one for each topic and partition. */
export function encodeFetchRequest(request: FetchRequest): Buffer {
  const { topics, rackId, isolationLevel = READ_COMMITTED } = request;
  const topicBytes = sum(
    topics,
    ({ topic, partitions }) => sizeOfString(topic) + 4 + partitions.length * PARTITION_BYTES,
  );
  const writer = new WireWriter(33 + topicBytes + sizeOfString(rackId));
  writer.int32(-1); // not a replica
  writer.int32(request.maxWaitTime).int32(request.minBytes).int32(request.maxBytes).int8(isolationLevel);
  writer.int32(0).int32(-1); // no fetch session
  writer.int32(topics.length);
  for (const { topic, partitions } of topics) {
    writer.string(topic).int32(partitions.length);
    for (const { partition, fetchOffset, maxBytes } of partitions) {
      writer.int32(partition).int32(-1); // any leader epoch
      writer.int64(Number(fetchOffset)).int64(-1); // no log of our own
      writer.int32(maxBytes);
    }
  }
  writer.int32(0); // topics to drop from the session
  return writer.string(rackId).finish();
}
