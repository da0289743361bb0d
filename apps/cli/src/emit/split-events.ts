import { MAX_EVENT_BYTES } from '@mlnd/domain';

/** One event's bytes, exactly as the input has them, and the line that they start on. */
export interface Piece {
  bytes: Buffer;
  line: number;
}

export class InvalidInput extends Error {
  constructor(line: number, message: string) {
    // JSON.parse quotes the text around a fault, line breaks included.
    super(`line ${line}: ${message.replaceAll(/[\s\p{Cc}]+/gu, ' ')}`);
  }
}

const [NEWLINE, QUOTE, COMMA, BACKSLASH] = [0x0a, 0x22, 0x2c, 0x5c];
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = [0x7b, 0x7d, 0x5b, 0x5d];

/** White space, and the byte order mark: files that were joined have one before each part. */
const BLANK = new Set(Buffer.from(' \t\r\n\uFEFF'));
const NEVER_IN_UTF_8 = new Set([0x00, 0xfe, 0xff]);

/** Cuts JSON objects, alone or in arrays, out of a stream of bytes. It finds their ends; it does not validate them. */
class Splitter {
  #line = 1;
  #arrayLine: number | undefined;
  #eventLine = 0;
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** The current event's bytes in earlier chunks. */
  #held = Buffer.alloc(0);

  *push(chunk: Buffer): Generator<Piece> {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] as number;
      if (this.#depth === 0) {
        this.#between(byte);
        start = at;
      } else if (this.#endsEvent(byte)) {
        yield { bytes: Buffer.concat([this.#held, chunk.subarray(start, at + 1)]), line: this.#eventLine };
        this.#held = Buffer.alloc(0);
      }
      if (byte === NEWLINE) this.#line++;
    }
    if (this.#depth > 0) this.#held = Buffer.concat([this.#held, chunk.subarray(start)]);
    if (this.#held.length > MAX_EVENT_BYTES) {
      throw new InvalidInput(this.#eventLine, 'event is over the size limit of 1 MiB, or lacks a closing }');
    }
  }

  end(): void {
    if (this.#depth > 0)
      throw new InvalidInput(this.#eventLine, 'event is not valid JSON: it lacks a closing }');
    if (this.#arrayLine) throw new InvalidInput(this.#arrayLine, 'the array lacks its closing ]');
  }

  #between(byte: number): void {
    if (byte === OPEN_OBJECT) [this.#depth, this.#eventLine] = [1, this.#line];
    else if (byte === OPEN_ARRAY && !this.#arrayLine) this.#arrayLine = this.#line;
    else if (byte === CLOSE_ARRAY && this.#arrayLine) this.#arrayLine = undefined;
    else if (NEVER_IN_UTF_8.has(byte))
      throw new InvalidInput(this.#line, 'the text is not UTF-8; save it as UTF-8');
    else if (!BLANK.has(byte) && !(byte === COMMA && this.#arrayLine)) {
      const found = JSON.stringify(String.fromCharCode(byte));
      throw new InvalidInput(this.#line, `event must be a JSON object, but starts with ${found}`);
    }
  }

  #endsEvent(byte: number): boolean {
    if (this.#inString) {
      if (byte === NEWLINE)
        throw new InvalidInput(this.#line, 'event is not valid JSON: a string lacks its closing "');
      this.#inString = this.#escaped || byte !== QUOTE;
      this.#escaped = !this.#escaped && byte === BACKSLASH;
    } else if (byte === QUOTE) this.#inString = true;
    else if (byte === OPEN_OBJECT) this.#depth++;
    else if (byte === CLOSE_OBJECT) this.#depth--;
    return this.#depth === 0;
  }
}

/** The events of JSON, a JSON array, JSON Lines or documents back to back, holding one at a time in memory. */
export async function* splitEvents(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<Piece> {
  const splitter = new Splitter();
  for await (const chunk of chunks) yield* splitter.push(chunk);
  splitter.end();
}
