import type { Writable } from 'node:stream';

export const SLICE_BYTES = 64 * 1024;

type Write = Writable['_write'];
type WriteMany = NonNullable<Writable['_writev']>;

/**
 * Node encrypts each write into one buffer, which the socket then keeps until it closes: a megabyte for every
 * connection that once carried a large event. To `node:http`, above the slicing, a body is still one write.
 */
export function sliceWrites(socket: Writable): void {
  const [writeWhole, writeTogether] = [socket._write.bind(socket), socket._writev?.bind(socket)];

  const write: Write = (chunk: Buffer | string, encoding, done) => {
    if (typeof chunk === 'string' || chunk.length <= SLICE_BYTES) return writeWhole(chunk, encoding, done);
    writeWhole(chunk.subarray(0, SLICE_BYTES), encoding, (error) =>
      error ? done(error) : write(chunk.subarray(SLICE_BYTES), encoding, done),
    );
  };
  const writeInTurn: WriteMany = ([first, ...rest], done) => {
    if (!first) return done();
    write(first.chunk, first.encoding, (error) => (error ? done(error) : writeInTurn(rest, done)));
  };

  socket._write = write;
  socket._writev = (chunks, done) =>
    socket.writableLength > SLICE_BYTES ? writeInTurn(chunks, done) : writeTogether?.(chunks, done);
}
