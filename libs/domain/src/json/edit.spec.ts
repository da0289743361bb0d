import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withMember } from './edit.js';

const edited = (text, name, value, open = 0) => withMember(Buffer.from(text), open, name, value).toString();

it.each([
  ['adds a member to an empty object', '{ }', '{"k":"v" }'],
  ['adds a member after the last', '{ "س" : 1.0 \n}', '{ "س" : 1.0,"k":"v" \n}'],
  ['replaces a value in place', '{"k" : null , "n":1.0}', '{"k" : "v" , "n":1.0}'],
  ['replaces the last of a repeated name', '{"k":1,"k":2}', '{"k":1,"k":"v"}'],
  ['leaves a nested member of that name alone', '{"a":{"k":1}}', '{"a":{"k":1},"k":"v"}'],
])('%s, and keeps every other byte', (_, before, after) => expect(edited(before, 'k', 'v')).toBe(after));

it('edits an object inside another', () =>
  expect(edited('{"a":{},"k":1}', 'k', 2, 5)).toBe('{"a":{"k":2},"k":1}'));

it('does to any object what an assignment does', () =>
  fc.assert(
    fc.property(
      fc.dictionary(fc.string({ maxLength: 1 }), fc.jsonValue()),
      fc.string({ maxLength: 1 }),
      fc.string({ unit: 'binary' }),
      (object, name, value) => {
        const text = JSON.stringify(object, null, 1);
        expect(JSON.parse(edited(text, name, value))).toEqual({ ...JSON.parse(text), [name]: value });
      },
    ),
  ));
