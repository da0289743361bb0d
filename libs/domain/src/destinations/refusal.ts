import type { AddressKind } from './address.js';

export const MAX_URL_LENGTH = 2048;

/** Why nothing may be sent to a URL. */
export type Refusal =
  'malformed' | 'too-long' | 'not-https' | 'credentials' | 'port' | Exclude<AddressKind, 'public'>;

interface Words {
  /** Follows "url", for whoever is entering one. */
  rule: string;
  /** Follows "Redirect to", for whoever is reading history. */
  target: string;
}

// One wording for every inner range: which of them a name resolves to is a detail of our network.
const PRIVATE = { rule: 'must point to a public address, not a private one', target: 'a private address' };
const RESERVED = { rule: 'must point to a public address, not a reserved one', target: 'a reserved address' };

export const REFUSAL_WORDS: Record<Refusal, Words> = {
  malformed: { rule: 'must be a valid URL, such as https://example.com/hooks', target: 'an invalid URL' },
  'too-long': {
    rule: `must be at most ${MAX_URL_LENGTH} characters long`,
    target: `a URL of over ${MAX_URL_LENGTH} characters`,
  },
  'not-https': { rule: 'must use https', target: 'a URL that is not https' },
  credentials: {
    rule: 'must not hold credentials; put an Authorization header in `headers` instead',
    target: 'a URL with credentials',
  },
  port: { rule: 'must use port 443', target: 'a port other than 443' },
  private: PRIVATE,
  loopback: PRIVATE,
  'link-local': PRIVATE,
  multicast: RESERVED,
  reserved: RESERVED,
};
