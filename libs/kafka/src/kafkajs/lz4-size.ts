const [FLAGS_AT, BLOCK_SIZE_AT, SHORTEST_HEADER_BYTES] = [4, 5, 7];
const FLAG = { dictionary: 0x01, contentSize: 0x08, blockChecksums: 0x10 };
const LENGTH_BYTES = 4;
const LENGTH_BITS = 0x7fffffff;
const BEST_RATIO = 255;

/**
 * The most that an LZ4 frame can hold, by the lengths of its blocks; lz4-napi takes no limit.
 * Producers fill every block but the last, so it is high by one block at most: 64 KiB from Java, and never over 4 MiB.
 */
export function mostBytesInLz4(frame: Buffer): number {
  const flags = frame.readUInt8(FLAGS_AT);
  const bytesIf = (flag: number, bytes: number) => (flags & flag ? bytes : 0);
  const fullBlock = 2 ** (8 + 2 * (frame.readUInt8(BLOCK_SIZE_AT) >> 4));

  let most = 0;
  let at = SHORTEST_HEADER_BYTES + bytesIf(FLAG.contentSize, 8) + bytesIf(FLAG.dictionary, 4);
  for (let header; (header = frame.readUInt32LE(at)) !== 0;) {
    const length = header & LENGTH_BITS;
    most += Math.min(fullBlock, length * BEST_RATIO);
    at += LENGTH_BYTES + length + bytesIf(FLAG.blockChecksums, 4);
  }
  return most;
}
