import { expect, it } from 'vitest';
import { creationOf, NEW_DRAFT, patchOf } from './draft.js';

const stored = (name, value = '') => ({ name, value, isStored: true });
const added = (name, value) => ({ name, value, isStored: false });

it('reads lists from lines, an empty rate as no limit, and leaves out an untouched header row', () => {
  const { domains, rateLimit, headers } = creationOf({
    ...NEW_DRAFT,
    domains: ' a.example,\n\nb.example ',
    headers: [added('', ''), added(' X-Key ', 'k')],
  });
  expect({ domains, rateLimit, headers }).toEqual({
    domains: ['a.example', 'b.example'],
    rateLimit: null,
    headers: { 'X-Key': 'k' },
  });
});

it('patches only what was edited', () => {
  const before = { ...NEW_DRAFT, rateLimit: '5' };
  expect(patchOf(before, { ...before, rateLimit: '' })).toEqual({ rateLimit: null, headers: {} });
});

it('keeps, replaces, removes and respells headers, naming each once', () => {
  const before = {
    ...NEW_DRAFT,
    headers: ['Kept', 'Replaced', 'Removed', 'Respelt'].map((name) => stored(name)),
  };
  const after = { ...before, headers: [stored('Kept'), stored('Replaced', 'new'), added('RESPELT', 'x')] };
  expect(patchOf(before, after).headers).toEqual({ Replaced: 'new', Removed: null, RESPELT: 'x' });
});
