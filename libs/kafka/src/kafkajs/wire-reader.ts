/** Reads Kafka's wire types in order. 64-bit integers become numbers, which are exact up to 2^53. */
export class WireReader {
  readonly #buffer: Buffer;
  #at = 0;

  constructor(buffer: Buffer) {
    this.#buffer = buffer;
  }

  get remaining(): number {
    return this.#buffer.length - this.#at;
  }

  /** Moves on by `length` bytes, and returns where they began. */
  skip(length: number): number {
    if (length < 0 || length > this.remaining) {
      throw new RangeError(`Kafka sent a field of ${length} bytes where ${this.remaining} were left`);
    }
    return (this.#at += length) - length;
  }

  int8(): number {
    return this.#buffer.readInt8(this.skip(1));
  }

  int16(): number {
    return this.#buffer.readInt16BE(this.skip(2));
  }

  int32(): number {
    return this.#buffer.readInt32BE(this.skip(4));
  }

  int64(): number {
    return this.int32() * 2 ** 32 + (this.int32() >>> 0);
  }

  /** For the one integer that is only compared, and may use all its bits: a producer's id. */
  bigint64(): bigint {
    return this.#buffer.readBigInt64BE(this.skip(8));
  }

  /** Zigzag-coded, seven bits a byte. Arithmetic, because shifts would stop at 32 bits. */
  varint(): number {
    let byte = this.int8();
    const negative = byte & 1;
    let magnitude = (byte & 0x7f) >> 1;
    for (let weight = 64; byte < 0; weight *= 128) {
      byte = this.int8();
      magnitude += (byte & 0x7f) * weight;
    }
    return negative ? -magnitude - 1 : magnitude;
  }

  /** A view, not a copy. */
  bytes(length: number): Buffer {
    return this.#buffer.subarray(this.skip(length), this.#at);
  }

  varintBytes(): Buffer | null {
    const length = this.varint();
    return length === -1 ? null : this.bytes(length);
  }

  string(): string {
    return this.#buffer.toString('utf8', this.skip(this.int16()), this.#at);
  }

  /** A null array reads as an empty one. */
  array<Item>(readItem: (reader: WireReader) => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.int32(); left > 0; left--) items.push(readItem(this));
    return items;
  }
}
