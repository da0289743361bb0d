import { randomBytes } from 'node:crypto';
import { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SLICE_BYTES, sliceWrites } from './slice-writes.js';

/** Writes the parts corked, as `node:http` does, to a socket that fails at its write number `failsAt`. */
function send(parts, failsAt = Infinity) {
  const writes = [];
  function take(bytes, done) {
    const error = writes.push(bytes) === failsAt ? new Error('EPIPE') : null;
    setImmediate(() => done(error));
  }
  const socket = new Writable({
    write: (chunk, _, done) => take(chunk, done),
    writev: (chunks, done) => take(Buffer.concat(chunks.map(({ chunk }) => chunk)), done),
  });
  sliceWrites(socket);
  socket.cork();
  for (const part of parts) socket.write(part);
  return { writes, ended: finished(socket.end()) };
}

const size = fc.oneof(
  fc.nat(4 * SLICE_BYTES),
  fc.constantFrom(SLICE_BYTES, SLICE_BYTES + 1, 2 * SLICE_BYTES),
);

it('passes on every byte in order, never more than a slice at once', () =>
  fc.assert(
    fc.asyncProperty(fc.array(size, { maxLength: 4 }), async (sizes) => {
      const parts = sizes.map((each) => randomBytes(each));
      const { writes, ended } = send(parts);
      await ended;
      expect(Buffer.concat(writes).equals(Buffer.concat(parts))).toBe(true);
      expect(writes.filter(({ length }) => length > SLICE_BYTES)).toHaveLength(0);
    }),
  ));

it('leaves a small request in one write', async () => {
  const { writes, ended } = send([Buffer.from('head'), Buffer.from('body')]);
  await ended;
  expect(writes.map(String)).toEqual(['headbody']);
});

it.each([1, 2, 3])('stops at a failure of write %i, and reports it', async (failsAt) => {
  const { writes, ended } = send([Buffer.from('head'), Buffer.alloc(4 * SLICE_BYTES)], failsAt);
  await expect(ended).rejects.toThrow('EPIPE');
  expect(writes).toHaveLength(failsAt);
});
