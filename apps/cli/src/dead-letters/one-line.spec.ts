import fc from 'fast-check';
import { expect, it } from 'vitest';
import { oneLine } from './one-line.js';

it('puts pretty-printed JSON on one line with the same meaning', () =>
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), fc.constantFrom('\n', '\r\n'), (value, newline) => {
      const pretty = JSON.stringify(value, null, 2).replaceAll('\n', newline);
      const line = oneLine(Buffer.from(pretty)).toString();
      expect(line).toMatch(/^[^\r\n]*\n$/);
      expect(JSON.parse(line)).toEqual(JSON.parse(pretty));
    }),
  ));

it('escapes a raw line break in a string, and keeps bytes that are not UTF-8', () => {
  const record = Buffer.from('{"text":"a\r\nb \xff",\n"n":1.0}', 'latin1');
  expect(oneLine(record).toString('latin1')).toBe('{"text":"a\\r\\nb \xff", "n":1.0}\n');
});
