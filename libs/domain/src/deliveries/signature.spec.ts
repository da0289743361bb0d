import { expect, it } from 'vitest';
import { isSignedBy, sign } from './signature.js';

const SECRET = 'whsec_example';
const BODY = '{"subject":"سلام"}';
const NOW = 1_800_000_000_000;
// printf '1800000000.{"subject":"سلام"}' | openssl dgst -sha256 -hmac whsec_example
const HEADER = 't=1800000000,v1=38e4c508bab92d82fe3e2faeda63e12ac921591f9c2074f63c1d5b4d7bd2a925';

it('signs the whole seconds and the raw body with the secret as shown, as OpenSSL does', () =>
  expect(sign(SECRET, Buffer.from(BODY), NOW + 999)).toBe(HEADER));

it('accepts a signature up to 300 s away, on either side', () =>
  expect([-301, -300, 300, 301].map((s) => isSignedBy(SECRET, BODY, HEADER, NOW + s * 1000))).toEqual([
    false,
    true,
    true,
    false,
  ]));

it.each([
  ['another secret', 'whsec_other', BODY, HEADER],
  ['another body', SECRET, `${BODY} `, HEADER],
  ['another time', SECRET, BODY, HEADER.replace('t=1800000000', 't=1800000001')],
  ['a cut-off digest', SECRET, BODY, HEADER.slice(0, -1)],
  ['no header', SECRET, BODY, undefined],
])('refuses %s', (_, secret, body, header) => expect(isSignedBy(secret, body, header, NOW)).toBe(false));
