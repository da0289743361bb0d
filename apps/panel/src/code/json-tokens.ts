export interface Token {
  kind: 'key' | 'string' | 'literal' | 'plain';
  text: string;
}

const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{[]\s*[}\]]|[{}[\],]|[^\s{}[\],"]+/g;

/** Indents JSON without parsing it, which would round numbers, reorder keys and drop repeated ones. */
export function* tokensOf(json: string): Generator<Token> {
  let depth = 0;
  const newLine = () => `\n${'  '.repeat(Math.max(depth, 0))}`;

  for (const [text, string, colon] of json.matchAll(TOKEN)) {
    if (string && colon) {
      yield { kind: 'key', text: string };
      yield { kind: 'plain', text: ': ' };
    } else if (string) {
      yield { kind: 'string', text };
    } else if (text === '{' || text === '[' || text === ',') {
      if (text !== ',') depth++;
      yield { kind: 'plain', text: text + newLine() };
    } else if (text === '}' || text === ']') {
      depth--;
      yield { kind: 'plain', text: newLine() + text };
    } else {
      yield { kind: /^[{[]/.test(text) ? 'plain' : 'literal', text: text.replace(/\s+/, '') };
    }
  }
}

/** The first `length` characters. The rest is never looked at, so a megabyte costs what a page does. */
export function firstOf(tokens: Iterable<Token>, length: number): { shown: Token[]; hasMore: boolean } {
  const shown = [];
  for (const { kind, text } of tokens) {
    shown.push({ kind, text: text.slice(0, length) });
    length -= text.length;
    if (length < 0) return { shown, hasMore: true };
  }
  return { shown, hasMore: false };
}
