import { crc32c } from '@node-rs/crc32';
import type { Message } from 'kafkajs';
import { asEncoder, internal, type Api } from './internals.js';
import { FORMAT_VERSION } from './read-batches.js';
import { sizeOfString, sizeOfVarint, sizeOfVarintBytes, sum, WireWriter } from './wire-writer.js';

interface ProduceRequest {
  acks: number;
  timeout: number;
  compression: number;
  producerId: unknown;
  topicData: { topic: string; partitions: { partition: number; messages: Message[] }[] }[];
}

const NO_PRODUCER = -1;
const BATCH_HEADER_BYTES = 61;

/**
 * Encodes a produce request into one buffer. kafkajs allocates two for each record, copies it into
 * seven more, and computes the checksum in JavaScript.
 */
export function replaceProduceEncoder(): void {
  const api = internal<Api<ProduceRequest>>('protocol/requests/produce');
  const { protocol } = api;
  api.protocol = (agreed) => (fields) => {
    const call = protocol(agreed)(fields);
    if (isPlain(fields)) call.request.encode = () => asEncoder(encodeProduceRequest(fields, Date.now()));
    return call;
  };
}

/** Keys and values alone, uncompressed and outside any transaction: all that the product writes. */
function isPlain({ compression, producerId, topicData }: ProduceRequest): boolean {
  const isBare = (message: Message) => message.headers === undefined && message.timestamp === undefined;
  return (
    compression === 0 &&
    producerId === NO_PRODUCER &&
    topicData.every(({ partitions }) => partitions.every(({ messages }) => messages.every(isBare)))
  );
}

/** The same from version 3 of the request to version 7, kafkajs's last. */
function encodeProduceRequest({ acks, timeout, topicData }: ProduceRequest, now: number): Buffer {
  const topicBytes = sum(
    topicData,
    ({ topic, partitions }) =>
      sizeOfString(topic) + 4 + sum(partitions, ({ messages }) => 8 + sizeOfBatch(messages)),
  );
  const writer = new WireWriter(12 + topicBytes);
  writer.int16(-1); // no transactional id
  writer.int16(acks).int32(timeout).int32(topicData.length);
  for (const { topic, partitions } of topicData) {
    writer.string(topic).int32(partitions.length);
    for (const { partition, messages } of partitions) writeBatch(writer.int32(partition), messages, now);
  }
  return writer.finish();
}

function writeBatch(writer: WireWriter, messages: Message[], now: number): void {
  const size = sizeOfBatch(messages);
  writer.int32(size);
  writer.int64(0); // base offset
  writer.int32(size - 12); // what follows this field
  writer.int32(0); // leader epoch
  writer.int8(FORMAT_VERSION);
  const checksumAt = writer.position;
  writer.int32(0);
  writer.int16(0); // attributes
  writer.int32(messages.length - 1); // last offset delta
  writer.int64(now).int64(now); // first and greatest timestamp
  writer.int64(NO_PRODUCER).int16(0).int32(0); // with its epoch and sequence
  writer.int32(messages.length);
  messages.forEach((message, index) => {
    writer.varint(sizeOfRecord(message, index));
    writer.int8(0).varint(0).varint(index); // attributes, timestamp delta, offset delta
    writer.varintBytes(message.key).varintBytes(message.value);
    writer.varint(0); // headers
  });
  writer.since(checksumAt).writeUInt32BE(crc32c(writer.since(checksumAt + 4)));
}

function sizeOfBatch(messages: Message[]): number {
  const recordBytes = sum(messages, (message, index) => {
    const size = sizeOfRecord(message, index);
    return sizeOfVarint(size) + size;
  });
  return BATCH_HEADER_BYTES + recordBytes;
}

function sizeOfRecord({ key, value }: Message, index: number): number {
  return 3 + sizeOfVarint(index) + sizeOfVarintBytes(key) + sizeOfVarintBytes(value);
}
