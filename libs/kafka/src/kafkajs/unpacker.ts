import { decompress } from './codecs.js';
import { type FetchedRecord, readRecords, type RecordBatch } from './read-batches.js';

const MIB = 1024 * 1024;
const BATCH_BYTES = 64 * MIB;
/** About as many as the largest batch can hold without compression. */
const BATCH_RECORDS = 500_000;
const FETCH_BYTES = 16 * MIB;
const RECORD_OVERHEAD_BYTES = 150;

/** Reads the batches of one fetch in bounded memory. Kafka's own limits count only compressed bytes. */
export class Unpacker {
  #bytes = 0;

  /** Whether the rest is to be left for the next fetch. kafkajs shuffles the partitions, so none starves. */
  get isFull(): boolean {
    return this.#bytes >= FETCH_BYTES;
  }

  read(batch: RecordBatch, records: FetchedRecord[]): void {
    const { codec, count, body } = batch;
    if (codec === 0 || count === 0) return void readRecords(batch, records);

    const plain = count > BATCH_RECORDS ? undefined : decompress(codec, body, BATCH_BYTES);
    this.#bytes += (plain?.length ?? BATCH_BYTES) + count * RECORD_OVERHEAD_BYTES;
    if (plain) readRecords({ ...batch, body: plain }, records);
    else records.push(standInFor(batch));
  }
}

/** At the last offset, which no fetch that gets this batch has passed. */
const standInFor = ({ baseOffset, lastOffset, baseTimestamp, appendTime }: RecordBatch): FetchedRecord => ({
  offset: String(lastOffset),
  timestamp: String(appendTime ?? baseTimestamp),
  key: null,
  value: null,
  isControlRecord: false,
  unreadable:
    `batch of offsets ${baseOffset} to ${lastOffset} unpacks to over ${BATCH_BYTES / MIB} MiB or ` +
    `${BATCH_RECORDS} records, so none of it was read: publish those events again in smaller batches`,
});
