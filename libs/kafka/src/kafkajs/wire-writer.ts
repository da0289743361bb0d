type Bytes = Buffer | string | null | undefined;

/** Writes Kafka's wire types in order, into one buffer of a size known beforehand. */
export class WireWriter {
  readonly #buffer: Buffer;
  #at = 0;

  constructor(size: number) {
    this.#buffer = Buffer.allocUnsafe(size);
  }

  get position(): number {
    return this.#at;
  }

  /** A view of what was written from `position` on. */
  since(position: number): Buffer {
    return this.#buffer.subarray(position, this.#at);
  }

  int8(value: number): this {
    this.#at = this.#buffer.writeInt8(value, this.#at);
    return this;
  }

  int16(value: number): this {
    this.#at = this.#buffer.writeInt16BE(value, this.#at);
    return this;
  }

  int32(value: number): this {
    this.#at = this.#buffer.writeInt32BE(value, this.#at);
    return this;
  }

  int64(value: number): this {
    return this.int32(Math.floor(value / 2 ** 32)).int32(value | 0);
  }

  varint(value: number): this {
    let bits = zigzag(value);
    for (; bits > 0x7f; bits >>>= 7) this.#buffer[this.#at++] = (bits & 0x7f) | 0x80;
    this.#buffer[this.#at++] = bits;
    return this;
  }

  varintBytes(bytes: Bytes): this {
    if (bytes === null || bytes === undefined) return this.varint(-1);
    return this.varint(Buffer.byteLength(bytes)).bytes(bytes);
  }

  string(text: string): this {
    return this.int16(Buffer.byteLength(text)).bytes(text);
  }

  bytes(bytes: Buffer | string): this {
    if (typeof bytes === 'string') {
      this.#at += this.#buffer.write(bytes, this.#at);
    } else {
      this.#buffer.set(bytes, this.#at);
      this.#at += bytes.length;
    }
    return this;
  }

  /** Refuses a wrong size: the buffer was not zeroed, so a gap would send whatever the memory held. */
  finish(): Buffer {
    if (this.#at === this.#buffer.length) return this.#buffer;
    throw new RangeError(
      `Wrote ${this.#at} bytes of a Kafka request that was to have ${this.#buffer.length}`,
    );
  }
}

const zigzag = (value: number) => ((value << 1) ^ (value >> 31)) >>> 0;

export const sizeOfVarint = (value: number) => Math.ceil((32 - Math.clz32(zigzag(value) | 1)) / 7);

export const sizeOfString = (text: string) => 2 + Buffer.byteLength(text);

export function sizeOfVarintBytes(bytes: Bytes): number {
  if (bytes === null || bytes === undefined) return 1;
  const length = Buffer.byteLength(bytes);
  return sizeOfVarint(length) + length;
}

export const sum = <Item>(items: Item[], sizeOf: (item: Item, index: number) => number) =>
  items.reduce((total, item, index) => total + sizeOf(item, index), 0);
