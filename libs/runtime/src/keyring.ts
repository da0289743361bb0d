import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import type { Sealed } from '@mlnd/domain';
import { OperatorError } from './errors.js';

const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;

const keyIdOf = (key: Buffer) => createHash('sha256').update(key).digest('hex').slice(0, 8);

/** Seals text as `<key id>.<base64url of iv, tag and ciphertext>`. The first key seals; all open. */
export class Keyring {
  readonly sealingKeyId: string;
  readonly #keys: Map<string, Buffer>;
  readonly #sealingKey: Buffer;

  constructor(keys: readonly Buffer[]) {
    if (!keys[0]) throw new OperatorError('MLND_MASTER_KEY holds no key');
    this.#sealingKey = keys[0];
    this.sealingKeyId = keyIdOf(keys[0]);
    this.#keys = new Map(keys.map((key) => [keyIdOf(key), key]));
  }

  /** The result opens only for the same `owner`, so it is useless when copied to another webhook. */
  seal(text: string, owner: string): Sealed {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv(CIPHER, this.#sealingKey, iv).setAAD(Buffer.from(owner));
    const ciphertext = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
    const box = Buffer.concat([iv, cipher.getAuthTag(), ciphertext]);
    return `${this.sealingKeyId}.${box.toString('base64url')}` as Sealed;
  }

  /** Throws if the key is not on the ring, or if the text was altered or belongs to another owner. */
  open(sealed: Sealed, owner: string): string {
    const [keyId = '', encoded = ''] = sealed.split('.');
    const key = this.#keys.get(keyId);
    if (!key) throw new OperatorError(`MLND_MASTER_KEY lacks the key (id ${keyId}) that sealed this secret`);
    const box = Buffer.from(encoded, 'base64url');
    // Decoding forgives stray characters and spare bits, which would let some alterations through.
    if (sealed !== `${keyId}.${box.toString('base64url')}`) throw new Error('The sealed text is malformed');
    const decipher = createDecipheriv(CIPHER, key, box.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES })
      .setAAD(Buffer.from(owner))
      .setAuthTag(box.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
    return Buffer.concat([decipher.update(box.subarray(IV_BYTES + TAG_BYTES)), decipher.final()]).toString();
  }
}
