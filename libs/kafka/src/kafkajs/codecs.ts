import { gunzipSync } from 'node:zlib';
import { errorCode } from '@mlnd/runtime';
import { load } from './internals.js';
import { mostBytesInLz4 } from './lz4-size.js';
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
 * Gives nothing if the result would be over `mostBytes`: a megabyte of zstd can hold 32 GiB.
 */
export function decompress(codec: number, bytes: Buffer, mostBytes: number): Buffer | undefined {
  switch (codec) {
    case 1:
      return gunzip(bytes, mostBytes);
    case 2: {
      // Snappy shrinks nothing more than 22 times, so it can be measured afterwards.
      const isXerial = XERIAL_MAGIC.equals(bytes.subarray(0, XERIAL_MAGIC.length));
      const plain = isXerial ? unxerial(bytes) : unsnappy(bytes);
      return plain.length > mostBytes ? undefined : plain;
    }
    case 3:
      lz4 ??= load('lz4-napi') as typeof import('lz4-napi');
      return mostBytesInLz4(bytes) > mostBytes ? undefined : lz4.decompressFrameSync(bytes);
    case 4:
      return unzstd(bytes, mostBytes);
    default:
      throw new RangeError(`A record batch is compressed with codec ${codec}, which is unknown`);
  }
}

function gunzip(bytes: Buffer, maxOutputLength: number): Buffer | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength });
  } catch (error) {
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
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

function unzstd(frame: Buffer, mostBytes: number): Buffer | undefined {
  const { Decompress } = (zstd ??= load('fzstd') as typeof import('fzstd'));
  const blocks: Uint8Array[] = [];
  let size = 0;
  try {
    new Decompress((block) => {
      // Only a throw stops the decoder.
      if ((size += block.length) > mostBytes) throw new RangeError('Too large');
      blocks.push(block);
    }).push(narrowWindow(frame), true);
  } catch (error) {
    if (size > mostBytes) return undefined;
    throw error;
  }
  return Buffer.concat(blocks, size);
}
