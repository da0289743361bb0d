import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { Keyring } from './keyring.js';

const [oldKey, newKey] = [randomBytes(32), randomBytes(32)];

it('opens what any of its keys sealed, and seals with the first', () => {
  const both = new Keyring([newKey, oldKey]);
  expect(both.open(new Keyring([oldKey]).seal('سلام', 'wh_1'), 'wh_1')).toBe('سلام');
  expect(new Keyring([newKey]).open(both.seal('whsec_x', 'wh_1'), 'wh_1')).toBe('whsec_x');
});

it('refuses a secret that was sealed for another webhook', () => {
  const ring = new Keyring([newKey]);
  expect(() => ring.open(ring.seal('whsec_x', 'wh_1'), 'wh_2')).toThrow(/authenticate/);
});

it('names the setting when it lacks the key', () => {
  const sealed = new Keyring([oldKey]).seal('whsec_x', 'wh_1');
  expect(() => new Keyring([newKey]).open(sealed, 'wh_1')).toThrow(/MLND_MASTER_KEY lacks the key/);
});
