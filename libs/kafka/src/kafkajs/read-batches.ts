import { WireReader } from './wire-reader.js';

/** kafkajs's message without `headers`, which nothing here reads. */
export interface FetchedRecord {
  offset: string;
  timestamp: string;
  key: Buffer | null;
  value: Buffer | null;
  /** kafkajs moves the position past such a record, and shows it to no handler. */
  isControlRecord: boolean;
  /** On the stand-in for a batch that was not read: why. */
  unreadable?: string;
}

export interface RecordBatch {
  baseOffset: number;
  /** As first written: compaction removes records and leaves this alone. */
  lastOffset: number;
  baseTimestamp: number;
  /** The broker's clock, on a topic with `LogAppendTime`: it then stands for every record's own. */
  appendTime: number | undefined;
  /** The producer whose transaction this batch is a part of, or ends. */
  transactionOf: bigint | undefined;
  isControl: boolean;
  codec: number;
  count: number;
  body: Buffer;
}

export const FORMAT_VERSION = 2;
const OFFSET_AND_LENGTH_BYTES = 12;
const ATTRIBUTE = { codec: 0x07, logAppendTime: 0x08, transactional: 0x10, control: 0x20 };

/**
 * The whole batches in a partition's part of a fetch. The broker cuts the last one off at any byte,
 * and the next fetch starts with it.
 */
export function readBatches(bytes: Buffer): RecordBatch[] {
  const reader = new WireReader(bytes);
  const batches: RecordBatch[] = [];
  while (reader.remaining >= OFFSET_AND_LENGTH_BYTES) {
    const baseOffset = reader.int64();
    const length = reader.int32();
    if (length > reader.remaining) break;
    batches.push(readBatch(reader, baseOffset, reader.remaining - length));
  }
  return batches;
}

function readBatch(reader: WireReader, baseOffset: number, bytesAfter: number): RecordBatch {
  reader.skip(4); // leader epoch
  const version = reader.int8();
  if (version !== FORMAT_VERSION) {
    throw new RangeError(
      `Offset ${baseOffset} is in record format ${version}; only ${FORMAT_VERSION} is read`,
    );
  }
  reader.skip(4); // checksum
  const attributes = reader.int16();
  const lastOffset = baseOffset + reader.int32();
  const baseTimestamp = reader.int64();
  const maxTimestamp = reader.int64();
  const producerId = reader.bigint64();
  reader.skip(6); // producer epoch, base sequence
  return {
    baseOffset,
    lastOffset,
    baseTimestamp,
    appendTime: attributes & ATTRIBUTE.logAppendTime ? maxTimestamp : undefined,
    transactionOf: attributes & ATTRIBUTE.transactional ? producerId : undefined,
    isControl: (attributes & ATTRIBUTE.control) !== 0,
    codec: attributes & ATTRIBUTE.codec,
    count: reader.int32(),
    body: reader.bytes(reader.remaining - bytesAfter),
  };
}

/** Appends the records of a batch that is not compressed to `records`. Their keys and values are views of its body. */
export function readRecords(batch: RecordBatch, records: FetchedRecord[] = []): FetchedRecord[] {
  const reader = new WireReader(batch.body);
  for (let left = batch.count; left > 0; left--) {
    const length = reader.varint();
    const bytesAfter = reader.remaining - length;
    reader.skip(1); // attributes
    const createTime = batch.baseTimestamp + reader.varint();
    records.push({
      offset: String(batch.baseOffset + reader.varint()),
      timestamp: String(batch.appendTime ?? createTime),
      key: reader.varintBytes(),
      value: reader.varintBytes(),
      isControlRecord: batch.isControl,
    });
    reader.skip(reader.remaining - bytesAfter); // headers
  }
  return records;
}
