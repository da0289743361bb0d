import { expect, it } from 'vitest';
import { decompress } from './codecs.js';

const [RAW, RUN_LENGTH] = [0, 1];
const KIB = 1024;

function block(type, size, content, isLast = 0) {
  const header = Buffer.alloc(3);
  header.writeUIntLE((size << 3) | (type << 1) | isLast, 0, 3);
  return Buffer.concat([header, Buffer.from(content)]);
}

it.each([
  { runs: 0, windowKib: 128 },
  { runs: 1, windowKib: 256 },
  { runs: 2, windowKib: 512 },
  { runs: 20, windowKib: 2048 },
])('reads a record after $runs full blocks with a window of $windowKib KiB', ({ runs, windowKib }) => {
  // As Java writes it: no size, a 2 MiB window, and an empty last block.
  const frame = Buffer.concat([
    Buffer.from('28b52ffd0058', 'hex'),
    ...Array.from({ length: runs }, () => block(RUN_LENGTH, 128 * KIB, 'x')),
    block(RAW, 6, 'record'),
    block(RAW, 0, '', 1),
  ]);
  expect(decompress(4, frame, Infinity).toString()).toBe(`${'x'.repeat(runs * 128 * KIB)}record`);
  expect(2 ** (frame[5] >> 3)).toBe(windowKib);
});

it('leaves alone a frame that states its size', () => {
  const frame = Buffer.concat([Buffer.from('28b52ffd20c8', 'hex'), block(RUN_LENGTH, 200, 'x', 1)]);
  expect(decompress(4, frame, Infinity).toString()).toBe('x'.repeat(200));
  expect(frame[5]).toBe(200);
});

it('gives up on 32 GiB in a megabyte once it is past the limit', () => {
  const runs = Array(256 * KIB).fill(block(RUN_LENGTH, 128 * KIB, 'x'));
  const frame = Buffer.concat([Buffer.from('28b52ffd0058', 'hex'), ...runs, block(RAW, 0, '', 1)]);
  expect(decompress(4, frame, 1024 * KIB)).toBeUndefined();
});
