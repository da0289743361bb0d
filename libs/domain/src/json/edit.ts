import { childrenOf, memberNamed, type Span } from './spans.js';

export interface Edit extends Span {
  text: string;
}

/** Replaces spans, given in order, and leaves every other byte as it was. */
export function splice(json: Buffer, edits: Edit[]): Buffer {
  const parts: Buffer[] = [];
  let kept = 0;
  for (const { start, end, text } of edits) {
    parts.push(json.subarray(kept, start), Buffer.from(text));
    kept = end;
  }
  return Buffer.concat([...parts, json.subarray(kept)]);
}

/** Gives a member of the object that opens at `open` a new value, adding the member if it is missing. */
export function withMember(json: Buffer, open: number, name: string, value: unknown): Buffer {
  const members = childrenOf(json, open);
  const existing = memberNamed(json, members, name);
  if (existing) return splice(json, [{ ...existing, text: JSON.stringify(value) }]);

  const last = members.at(-1);
  const at = last?.end ?? open + 1;
  const text = `${last ? ',' : ''}${JSON.stringify(name)}:${JSON.stringify(value)}`;
  return splice(json, [{ start: at, end: at, text }]);
}
