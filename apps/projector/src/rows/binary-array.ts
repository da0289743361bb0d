// Postgres's binary form of an array. As text, each string would be escaped and parsed again,
// and each payload would travel as hex.

const HEADER_BYTES = 20;
const LENGTH_BYTES = 4;

interface Element<Value> {
  oid: number;
  /** The most that `write` can need. */
  size(value: Value): number;
  /** Gives the number of bytes written. */
  write(to: Buffer, value: Value, at: number): number;
}

/** Postgres refuses a whole statement for one NUL in a text, or one lone surrogate in a `jsonb`. */
const storable = (text: string) => text.replaceAll('\0', '\ufffd').toWellFormed();

const text: Element<string> = {
  oid: 25,
  size: (value) => 3 * value.length,
  // Encoding mends lone surrogates by itself.
  write: (to, value, at) => to.write(value.includes('\0') ? storable(value) : value, at),
};

const jsonOf = (value: unknown) =>
  JSON.stringify(value, (_, inner: unknown) => (typeof inner === 'string' ? storable(inner) : inner));

/** The format's version, and then the text. */
const jsonb: Element<unknown> = {
  oid: 3802,
  size: (value) => 1 + Buffer.byteLength(jsonOf(value)),
  write: (to, value, at) => to.write(`\x01${jsonOf(value)}`, at),
};

const bytea: Element<Buffer> = {
  oid: 17,
  size: (value) => value.length,
  write: (to, value, at) => value.copy(to, at),
};

const fixed = <Value>(
  oid: number,
  bytes: number,
  write: (to: Buffer, value: Value, at: number) => void,
): Element<Value> => ({
  oid,
  size: () => bytes,
  write(to, value, at) {
    write(to, value, at);
    return bytes;
  },
});

const ELEMENTS = {
  text,
  jsonb,
  bytea,
  boolean: fixed<boolean>(16, 1, (to, value, at) => to.writeUInt8(Number(value), at)),
  integer: fixed<number>(23, 4, (to, value, at) => to.writeInt32BE(value, at)),
  bigint: fixed<number>(20, 8, (to, value, at) => {
    to.writeInt32BE(Math.floor(value / 2 ** 32), at);
    to.writeUInt32BE(value >>> 0, at + 4);
  }),
  uuid: fixed<string>(2950, 16, (to, value, at) => to.write(value, at, 16, 'hex')),
};

export type ElementType = keyof typeof ELEMENTS;

export function binaryArray(type: ElementType, values: unknown[]): Buffer {
  const element: Element<unknown> = ELEMENTS[type];
  let size = HEADER_BYTES + LENGTH_BYTES * values.length;
  for (const value of values) if (value !== null) size += element.size(value);

  const array = Buffer.allocUnsafe(size);
  // One dimension, which may hold nulls; the elements' type; their number; the first one's index.
  let at = [1, 1, element.oid, values.length, 1].reduce((next, word) => array.writeInt32BE(word, next), 0);
  for (const value of values) {
    const length = value === null ? -1 : element.write(array, value, at + LENGTH_BYTES);
    at = array.writeInt32BE(length, at) + Math.max(0, length);
  }
  return array.subarray(0, at);
}
