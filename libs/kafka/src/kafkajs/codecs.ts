import { gunzipSync } from 'node:zlib';
import { load } from './internals.js';
import { WireReader } from './wire-reader.js';
import { narrowWindow } from './zstd-window.js';

// Each library loads with the first batch that needs it: our own topics are not compressed.
let snappy: typeof import('snappy') | undefined;
let lz4: typeof import('lz4-napi') | undefined;
let zstd: typeof import('fzstd') | undefined;

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

/**
 * Reads all four of Kafka's codecs, where kafkajs has only gzip. It works on this thread: for the
 * usual batch of a few records, a trip to the thread pool would cost more than the work.
 */
export function decompress(codec: number, bytes: Buffer): Buffer {
  switch (codec) {
    case 0:
      return bytes;
    case 1:
      return gunzipSync(bytes);
    case 2:
      return XERIAL_MAGIC.equals(bytes.subarray(0, XERIAL_MAGIC.length)) ? unxerial(bytes) : unsnappy(bytes);
    case 3:
      return (lz4 ??= load('lz4-napi') as typeof import('lz4-napi')).decompressFrameSync(bytes);
    case 4: {
      const plain = (zstd ??= load('fzstd') as typeof import('fzstd')).decompress(narrowWindow(bytes));
      return Buffer.from(plain.buffer, plain.byteOffset, plain.length);
    }
    default:
      throw new RangeError(`A record batch is compressed with codec ${codec}, which is unknown`);
  }
}

/** One raw block, as librdkafka and most Go clients write it. */
function unsnappy(block: Buffer): Buffer {
  return (snappy ??= load('snappy') as typeof import('snappy')).uncompressSync(block) as Buffer;
}

/** Java's framing: a header, then raw blocks, each after its length. */
function unxerial(bytes: Buffer): Buffer {
  const reader = new WireReader(bytes.subarray(XERIAL_HEADER_BYTES));
  const blocks: Buffer[] = [];
  while (reader.remaining > 0) blocks.push(unsnappy(reader.bytes(reader.int32())));
  return Buffer.concat(blocks);
}
