import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitEvents } from './split-events.js';

async function split(input, chunkSize = Infinity) {
  const bytes = Buffer.from(input);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkSize) chunks.push(bytes.subarray(at, at + chunkSize));
  const pieces = [];
  for await (const { bytes, line } of splitEvents(chunks)) pieces.push([line, bytes.toString()]);
  return pieces;
}

const awkwardText = fc.string({ unit: fc.constantFrom(...'{}[]",\\\n'.split(''), 'س', '😀', '\uFEFF') });
const documents = fc.array(
  fc
    .tuple(fc.dictionary(awkwardText, fc.oneof(awkwardText, fc.jsonValue())), fc.constantFrom(0, 2))
    .map(([value, indent]) => JSON.stringify(value, null, indent)),
);
const layouts = fc.constantFrom(
  (texts) => texts.join('\n'),
  (texts) => texts.join(''),
  (texts) => `\uFEFF${texts.join('\r\n\r\n')}\r\n`,
  (texts) => `[\n${texts.join(',\n')}\n]\n`,
  (texts) => texts.map((text) => `\uFEFF[${text}]`).join('\n'),
);

it('finds the same bytes in any layout, wherever the chunks are cut', () =>
  fc.assert(
    fc.asyncProperty(
      documents,
      layouts,
      fc.integer({ min: 1, max: 40 }),
      async (texts, layout, chunkSize) => {
        expect((await split(layout(texts), chunkSize)).map(([, text]) => text)).toEqual(texts);
      },
    ),
  ));

it('numbers each event by the line that it starts on', async () => {
  expect(await split('\r\n{"a":\r\n1}\r\n\r\n{}')).toEqual([
    [2, '{"a":\r\n1}'],
    [5, '{}'],
  ]);
});

it.each([
  ['a line cut inside a string', '{}\n{"a":"b\n{}', 'line 2: event is not valid JSON: a string lacks'],
  [
    'a line cut between values',
    '{}\n{"a":1,\n{}\n{}',
    'line 2: event is not valid JSON: it lacks a closing }',
  ],
  ['an array that was cut off', '\n[{},\n{}', 'line 2: the array lacks its closing ]'],
  ['a value that is no object', '[{},\n7]', 'line 2: event must be a JSON object, but starts with "7"'],
  ['an array inside an array', '[[{}]]', 'line 1: event must be a JSON object, but starts with "["'],
  ['UTF-16', Buffer.from('\uFEFF{}', 'utf16le'), 'line 1: the text is not UTF-8'],
  ['an event without end', `{}\n{"a":${' '.repeat(2 ** 21)}`, 'line 2: event is over the size limit'],
])('names the line of %s', async (_, input, message) => {
  await expect(split(input, 65_536)).rejects.toThrow(message);
});
