import type { Writable } from 'node:stream';

export const SLICE_BYTES = 64 * 1024;

type WriteMany = NonNullable<Writable['_writev']>;

/** A receiver may answer and hang up between two slices. Within two turns its answer has been read. */
const failAfterReading = (done: (error: Error) => void, error: Error) =>
  setImmediate(() => setImmediate(done, error));

/**
 * Node encrypts each write into one buffer, which the socket then keeps until it closes: a megabyte for every
 * connection that once carried a large event. To `node:http`, above the slicing, a body is still one write.
 */
export function sliceWrites(socket: Writable): void {
  const [writeWhole, writeTogether] = [socket._write.bind(socket), socket._writev?.bind(socket)];

  const writeInTurn: WriteMany = ([first, ...rest], done) => {
    if (!first) return done();
    const { chunk, encoding } = first as { chunk: Buffer | string; encoding: BufferEncoding };
    const isLarge = typeof chunk !== 'string' && chunk.length > SLICE_BYTES;
    if (isLarge) rest.unshift({ chunk: chunk.subarray(SLICE_BYTES), encoding });
    writeWhole(isLarge ? chunk.subarray(0, SLICE_BYTES) : chunk, encoding, (error) =>
      error ? failAfterReading(done, error) : writeInTurn(rest, done),
    );
  };

  const fitsOneSlice = () => socket.writableLength <= SLICE_BYTES;
  socket._write = (chunk, encoding, done) =>
    fitsOneSlice() ? writeWhole(chunk, encoding, done) : writeInTurn([{ chunk, encoding }], done);
  socket._writev = (chunks, done) =>
    fitsOneSlice() ? writeTogether?.(chunks, done) : writeInTurn(chunks, done);
}
