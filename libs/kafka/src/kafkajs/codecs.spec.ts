import { compressSync } from 'snappy';
import { expect, it } from 'vitest';
import { decompress } from './codecs.js';

// What Java writes with each codec is tested against a broker, in test/kafkajs.

it('reads snappy without framing, as clients other than Java write it', () => {
  const text = 'سلام '.repeat(20_000);
  expect(decompress(2, compressSync(text)).toString()).toBe(text);
});

it('refuses a codec that it does not know, by number', () => {
  expect(() => decompress(5, Buffer.alloc(1))).toThrow('codec 5');
});
