const [FLAGS_AT, WINDOW_AT, FIRST_BLOCK_AT] = [4, 5, 6];
const CHECKSUM_FLAG = 0x04;
const BLOCK_HEADER_BYTES = 3;
const RUN_LENGTH_BLOCK = 1;
const [SMALLEST_WINDOW_LOG, LARGEST_BLOCK_LOG] = [10, 17];

/**
 * Lowers, in place, the window that a zstd frame asks for to the most that its blocks can hold
 * (RFC 8878, 3.1.1). Java asks for 2 MiB for even one record, and fzstd allocates and shifts it all.
 */
export function narrowWindow(frame: Buffer): Buffer {
  // Any other flag changes the header's layout, and mostly means that the frame states its size.
  if ((frame.readUInt8(FLAGS_AT) & ~CHECKSUM_FLAG) !== 0) return frame;

  let blocks = 0;
  for (let at = FIRST_BLOCK_AT, isLast = 0; !isLast;) {
    const header = frame.readUIntLE(at, BLOCK_HEADER_BYTES);
    const [type, size] = [(header >> 1) & 3, header >> 3];
    isLast = header & 1;
    at += BLOCK_HEADER_BYTES + (type === RUN_LENGTH_BLOCK ? 1 : size);
    if (size > 0) blocks++;
  }
  const windowLog = LARGEST_BLOCK_LOG + Math.ceil(Math.log2(blocks || 1));
  frame[WINDOW_AT] = Math.min(frame.readUInt8(WINDOW_AT), (windowLog - SMALLEST_WINDOW_LOG) << 3);
  return frame;
}
