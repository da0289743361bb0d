import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonTextOf } from './json-text.js';

it('writes any JSON value as JSON.stringify does', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(jsonTextOf(value)).toBe(JSON.stringify(value));
    }),
  );
});

it('leaves the JSON in a Buffer as it is', () => {
  expect(jsonTextOf({ list: [Buffer.from('{ "é":1.0 }')] })).toBe('{"list":[{ "é":1.0 }]}');
});
