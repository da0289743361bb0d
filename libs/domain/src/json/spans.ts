// Finds values inside JSON text without parsing it, so that their bytes can travel untouched.
// Every function here takes text that JSON.parse has already accepted.

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const COLON = 0x3a;
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = [0x7b, 0x7d, 0x5b, 0x5d];

export interface Span {
  start: number;
  end: number;
}

/** A value inside an object or array. */
export interface Child extends Span {
  /** Where the member's name starts; for an array's element, where the element does. */
  nameStart: number;
  /** How many levels of objects and arrays the value has: 0 for a scalar. */
  depth: number;
}

const isSpace = (byte: number | undefined) => byte !== undefined && byte <= 0x20;

function skipSpace(json: Buffer, from: number): number {
  while (isSpace(json[from])) from++;
  return from;
}

/** Most strings end sooner than this, where a loop is quicker than a call of `indexOf`. */
const SHORT_STRING_BYTES = 128;

function endOfString(json: Buffer, start: number): number {
  let at = start + 1;
  const loopUntil = Math.min(json.length, at + SHORT_STRING_BYTES);
  while (at < loopUntil && json[at] !== QUOTE) at += json[at] === BACKSLASH ? 2 : 1;
  if (at < loopUntil) return at + 1;

  at = json.indexOf(QUOTE, at);
  while (isEscaped(json, at)) at = json.indexOf(QUOTE, at + 1);
  return (at < 0 ? json.length : at) + 1;
}

function isEscaped(json: Buffer, at: number): boolean {
  let backslashes = 0;
  while (json[at - 1 - backslashes] === BACKSLASH) backslashes++;
  return backslashes % 2 === 1;
}

/** The members of the object, or the elements of the array, that opens at `open`. */
export function childrenOf(json: Buffer, open: number): Child[] {
  const children: Child[] = [];
  let nameStart = skipSpace(json, open + 1);
  let start = nameStart;
  let level = 0;
  let depth = 0;

  for (let at = start; level >= 0 && at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) at = endOfString(json, at) - 1;
    else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) depth = Math.max(depth, ++level);
    else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) level--;
    else if (byte === COLON && level === 0) start = skipSpace(json, at + 1);

    if ((level < 0 || (level === 0 && byte === COMMA)) && at > start) {
      let end = at;
      while (isSpace(json[end - 1])) end--;
      children.push({ nameStart, start, end, depth });
      nameStart = start = skipSpace(json, at + 1);
      depth = 0;
    }
  }
  return children;
}

export const membersOfRoot = (json: Buffer) => childrenOf(json, json.indexOf(OPEN_OBJECT));

export const isArray = (json: Buffer, value: Span) => json[value.start] === OPEN_ARRAY;
export const isObject = (json: Buffer, value: Span) => json[value.start] === OPEN_OBJECT;

export const valueOf = (json: Buffer, { start, end }: Span): unknown =>
  JSON.parse(json.toString('utf8', start, end));

export const nameOf = (json: Buffer, { nameStart }: Child) =>
  valueOf(json, { start: nameStart, end: endOfString(json, nameStart) }) as string;

/** Of repeated names the last counts, as for JSON.parse. */
export const memberNamed = (json: Buffer, members: Child[], name: string) =>
  members.findLast((member) => nameOf(json, member) === name);
