import { committedBatches, type AbortedTransaction } from './aborted.js';
import { readBatches, type FetchedRecord } from './read-batches.js';
import { Unpacker } from './unpacker.js';
import { WireReader } from './wire-reader.js';

interface FetchedPartition {
  partition: number;
  errorCode: number;
  highWatermark: string;
  preferredReadReplica: number;
  messages: FetchedRecord[];
}

export interface FetchResponse {
  clientSideThrottleTime: number;
  responses: { topicName: string; partitions: FetchedPartition[] }[];
}

const NO_REPLICA = -1;

/** Leaves out the partitions that have nothing to tell, which are most. */
export function decodeFetchResponse(bytes: Buffer): FetchResponse {
  const reader = new WireReader(bytes);
  const clientSideThrottleTime = reader.int32();
  reader.skip(6); // the error and id of a fetch session, which kafkajs never opens
  const unpacker = new Unpacker();
  const topics = reader.array(() => readTopic(reader, unpacker));
  return { clientSideThrottleTime, responses: topics.filter(({ partitions }) => partitions.length > 0) };
}

function readTopic(reader: WireReader, unpacker: Unpacker): FetchResponse['responses'][number] {
  return {
    topicName: reader.string(),
    partitions: reader
      .array(() => readPartition(reader, unpacker))
      .filter((partition) => partition !== undefined),
  };
}

function readPartition(reader: WireReader, unpacker: Unpacker): FetchedPartition | undefined {
  const partition = reader.int32();
  const errorCode = reader.int16();
  const highWatermark = reader.int64();
  reader.skip(16); // last stable offset, log start offset
  const aborted = reader.array(readAborted);
  const preferredReadReplica = reader.int32();
  const length = reader.int32();
  if (length <= 0 && errorCode === 0 && preferredReadReplica === NO_REPLICA) return undefined;

  const messages = length > 0 ? readMessages(reader.bytes(length), aborted, unpacker) : [];
  return { partition, errorCode, highWatermark: String(highWatermark), preferredReadReplica, messages };
}

function readAborted(reader: WireReader): AbortedTransaction {
  return { producerId: reader.bigint64(), firstOffset: reader.int64() };
}

function readMessages(bytes: Buffer, aborted: AbortedTransaction[], unpacker: Unpacker): FetchedRecord[] {
  const batches = readBatches(bytes);
  const messages: FetchedRecord[] = [];
  for (const batch of committedBatches(batches, aborted)) {
    if (unpacker.isFull) return messages;
    unpacker.read(batch, messages);
  }

  // kafkajs goes on from the last record that it sees. Where the fetch ends in a marker, an aborted
  // record or one that compaction removed, a control record takes it to the true end.
  const last = batches.at(-1);
  const offset = String(last?.lastOffset);
  if (last && messages.at(-1)?.offset !== offset) {
    messages.push({ offset, timestamp: '-1', key: null, value: null, isControlRecord: true });
  }
  return messages;
}
