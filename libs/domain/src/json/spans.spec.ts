import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { childrenOf, memberNamed, membersOfRoot, nameOf, valueOf } from './spans.js';

function dataIn(text) {
  const json = Buffer.from(text);
  const data = memberNamed(json, membersOfRoot(json), 'data');
  return data && json.toString('utf8', data.start, data.end);
}

// JSON as text, since JSON.stringify never writes whitespace, repeated keys, needless escapes or 1.0.
const space = fc.constantFrom('', '', ' ', '\n', '\r\n\t ');
const spaced = (text) => fc.tuple(space, text, space).map((parts) => parts.join(''));
const awkward = fc.string({
  unit: fc.constantFrom(...'"\\{}[],: '.split(''), '"data":', 'س', '😀', '\0'),
  maxLength: 5,
});
// A string is scanned in another way from its 128th byte on.
const padding = fc.oneof(fc.constant(0), fc.integer({ min: 118, max: 130 }));
const string = fc.tuple(padding, awkward).map(([length, text]) => JSON.stringify('x'.repeat(length) + text));
const name = fc.oneof(string, fc.constantFrom('"data"', '"d\\u0061ta"', '"Data"', '"data\\\\"'));
const { object, array } = fc.letrec((tie) => {
  const list = (item, open, close) =>
    fc
      .tuple(fc.array(item, { maxLength: 4 }), space)
      .map(([items, gap]) => open + items.join() + gap + close);
  const member = fc.tuple(spaced(name), spaced(tie('value'))).map((pair) => pair.join(':'));
  const scalar = fc.constantFrom('0', '-1.0E+2', '9007199254740993', 'true', 'null');
  return {
    value: fc.oneof({ maxDepth: 3 }, scalar, string, tie('array'), tie('object')),
    array: list(spaced(tie('value')), '[', ']'),
    object: list(member, '{', '}'),
  };
});

it('comes to an end in a string that does not', () => {
  for (const length of [1, 1000])
    expect(membersOfRoot(Buffer.from(`{"a":"${'x'.repeat(length)}`))).toEqual([]);
});

describe('finding data', () => {
  it.each([
    ['first', '{"data":{"a":1},"id":"x"}', '{"a":1}'],
    ['last', '{"id":"x","data":{"a":1}}', '{"a":1}'],
    ['spread over lines', ' \n{\n "data"\r\n :\t{\n "a" : 1\n }\n ,"id":1\n}\n', '{\n "a" : 1\n }'],
    ['after its name in a string', '{"id":"\\"data\\":{}","data":{"a":1}}', '{"a":1}'],
    ['before its name in a nested object', '{"data":{"a":1},"meta":{"data":{}}}', '{"a":1}'],
    ['after a string that ends in a backslash', '{"id":"\\\\","data":{"a":"}"}}', '{"a":"}"}'],
    ['under an escaped name', '{"d\\u0061ta":{"a":1}}', '{"a":1}'],
    ['given twice, where the last counts', '{"data":{"a":1},"data":{"a":2}}', '{"a":2}'],
    ['missing', '{"database":{},"id":"data"}', undefined],
  ])('works when it is %s', (_, text, data) => expect(dataIn(text)).toBe(data));

  it('agrees with JSON.parse on any object', () =>
    fc.assert(
      fc.property(spaced(object), (text) => {
        const found = dataIn(text);
        expect(found && JSON.parse(found)).toEqual(JSON.parse(text).data);
      }),
    ));

  it('gives exactly the bytes that were written, whatever surrounds them', () =>
    fc.assert(
      fc.property(object, object, array, space, (before, data, after, gap) => {
        expect(dataIn(`{"a":${before},"data":${gap}${data}${gap},"z":${after}}`)).toBe(data);
      }),
    ));
});

describe('the children of a value', () => {
  it('are the members that JSON.parse sees', () =>
    fc.assert(
      fc.property(object, (text) => {
        const json = Buffer.from(text);
        const entries = membersOfRoot(json).map((member) => [nameOf(json, member), valueOf(json, member)]);
        expect(Object.fromEntries(entries)).toEqual(JSON.parse(text));
      }),
    ));

  it('are the elements that JSON.parse sees', () =>
    fc.assert(
      fc.property(array, (text) => {
        const json = Buffer.from(text);
        expect(childrenOf(json, 0).map((element) => valueOf(json, element))).toEqual(JSON.parse(text));
      }),
    ));

  it('each have a depth of their own, to which brackets in strings add nothing', () => {
    const children = childrenOf(Buffer.from('[[{"a":[]},{}], "[[[[", {}, 1]'), 0);
    expect(children.map(({ depth }) => depth)).toEqual([3, 0, 1, 0]);
  });
});
