import fc from 'fast-check';
import { expect, it } from 'vitest';
import { firstOf, tokensOf } from './json-tokens.js';

const textOf = (tokens) => [...tokens].map(({ text }) => text).join('');

it('lays out any JSON as JSON.stringify would, however it was spaced', () => {
  fc.assert(
    fc.property(
      fc.jsonValue({ stringUnit: 'binary' }),
      fc.constantFrom('', '\t', ' \r\n'),
      (value, space) => {
        expect(textOf(tokensOf(JSON.stringify(value, null, space)))).toBe(JSON.stringify(value, null, 2));
      },
    ),
  );
});

it('keeps digits, escapes, key order and repeated keys', () => {
  const json = String.raw`{"b":9007199254740993,"1":1.0,"b" : 1E+400,"s":"\u0000\"{","e":[ ]}`;
  expect(textOf(tokensOf(json)).split(/\n */)).toEqual([
    '{',
    '"b": 9007199254740993,',
    '"1": 1.0,',
    '"b": 1E+400,',
    String.raw`"s": "\u0000\"{",`,
    '"e": []',
    '}',
  ]);
});

it('cuts a megabyte of escapes within its one string', () => {
  const { shown, hasMore } = firstOf(tokensOf(JSON.stringify(['\n'.repeat(500_000)])), 9);
  expect({ text: textOf(shown), hasMore }).toEqual({ text: '[\n  "\\n\\n', hasMore: true });
});

it('has no more when the text just fits', () => {
  expect(firstOf(tokensOf('true'), 4).hasMore).toBe(false);
});
