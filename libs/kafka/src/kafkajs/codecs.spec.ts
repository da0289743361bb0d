import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import * as zstd from '@bokuweb/zstd-wasm';
import { compressFrameSync } from 'lz4-napi';
import { compressSync } from 'snappy';
import { expect, it } from 'vitest';
import { decompress } from './codecs.js';

// What Java writes with each codec is tested against a broker, in test/kafkajs.

const MIB = 1024 * 1024;
const plain = Buffer.concat([randomBytes(MIB), Buffer.alloc(7 * MIB, 'سلام ')]);
await zstd.init();

it.each([
  ['gzip', 1, gzipSync],
  ['snappy without framing', 2, compressSync],
  ['lz4', 3, compressFrameSync],
  [
    'lz4 with checksums',
    3,
    (bytes) => compressFrameSync(bytes, { blockChecksums: true, contentChecksum: true }),
  ],
  ['zstd', 4, (bytes) => Buffer.from(zstd.compress(bytes, 1))],
])('reads %s up to a limit, and nothing of what is a byte larger', (_, codec, compress) => {
  const packed = compress(plain);
  expect(decompress(codec, packed, plain.length).equals(plain)).toBe(true);
  expect(decompress(codec, packed, plain.length - 1)?.length).toBeUndefined();
});

it.each([1, 2, 3, 4])('does not take damaged bytes of codec %i for too many', (codec) => {
  expect(() => decompress(codec, Buffer.from('not compressed at all'), MIB)).toThrow(/./);
});

it('refuses a codec that it does not know, by number', () => {
  expect(() => decompress(5, Buffer.alloc(1), MIB)).toThrow('codec 5');
});
