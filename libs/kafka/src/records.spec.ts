import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeRecord, encodeRecord } from './records.js';

const at = (value) => ({ topic: 'deliveries', partition: 2, offset: 7, value });

it('gives back any head and any bytes', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.uint8Array(), (messageId, bytes) => {
      const [head, payload] = [{ messageId: `${messageId}\n` }, Buffer.from(bytes)];
      expect(decodeRecord(at(encodeRecord(head, payload)))).toEqual({ head, payload });
    }),
  );
});

it.each(['{"v":2,"secret":"x"}\n', 'secret', ''])(
  'refuses %j, naming its place and not its content',
  (text) => {
    expect(() => decodeRecord(at(Buffer.from(text)))).toThrow(
      /^(?!.*secret)The record at offset 7 of deliveries\/2/,
    );
  },
);
