import { once } from 'node:events';
import { createServer } from 'node:http';
import { loadSettings } from '@mlnd/runtime';
import { exportJWK, exportSPKI, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { authenticatorOf } from './tokens.js';

const SECRET = 'a secret that is thirty-two bytes';
const CLAIMS = { exp: Date.now() / 1000 + 3600, tenant_id: 'acme', scope: 'webhooks:read other' };
const CALLER = { tenantId: 'acme', scopes: ['webhooks:read', 'other'] };

const bearer = async (claims, header = { alg: 'HS256' }, key = Buffer.from(SECRET)) =>
  `Bearer ${await new SignJWT({ ...CLAIMS, ...claims }).setProtectedHeader(header).sign(key)}`;

const expectRefusal = (caller, status, words = '') =>
  expect(caller).rejects.toMatchObject({ status, message: expect.stringContaining(words) });

describe('a token signed with the secret', () => {
  const authenticate = authenticatorOf(loadSettings({ MLND_JWT_SECRET: SECRET }));

  it('has its scopes in a string or in a list', async () => {
    expect(await authenticate(await bearer({}))).toEqual(CALLER);
    expect(await authenticate(await bearer({ scope: CALLER.scopes }))).toEqual(CALLER);
  });

  it('stops at its expiry, though it was verified a moment before', async () => {
    const exp = Math.ceil(Date.now() / 1000) + 30;
    const authorization = await bearer({ exp });
    onTestFinished(() => void vi.useRealTimers());
    vi.setSystemTime(exp * 1000 - 1);
    expect(await authenticate(authorization)).toBe(await authenticate(authorization));
    vi.setSystemTime(exp * 1000);
    await expectRefusal(authenticate(authorization), 401, 'expired');
  });

  it('needs no tenant to publish events', async () => {
    const caller = await authenticate(await bearer({ tenant_id: undefined, scope: 'events:publish' }));
    expect(caller).toEqual({ tenantId: undefined, scopes: ['events:publish'] });
  });

  it.each([
    [{ exp: 1 }, 'expired'],
    [{ exp: undefined }, 'exp'],
    [{ nbf: CLAIMS.exp }, 'nbf'],
    [{ tenant_id: undefined }, 'tenant_id'],
    [{ tenant_id: '' }, 'tenant_id'],
    [{ tenant_id: 'a\0' }, 'tenant_id'],
    [{ tenant_id: { a: 1 } }, 'tenant_id'],
    [{ scope: 7 }, 'scope'],
  ])('is refused with %o', async (claims, words) => {
    await expectRefusal(authenticate(await bearer(claims)), 401, words);
  });

  it('is refused when missing, malformed, unsigned or signed otherwise', async () => {
    for (const authorization of [
      undefined,
      'Basic YTpi',
      'Bearer a.b.c',
      `Bearer ${new UnsecuredJWT(CLAIMS).encode()}`,
      await bearer({}, { alg: 'HS512' }),
      await bearer({}, { alg: 'HS256' }, Buffer.from(`${SECRET}!`)),
    ]) {
      await expectRefusal(authenticate(authorization), 401);
    }
  });
});

describe('a token signed with a published key', async () => {
  const { publicKey, privateKey } = await generateKeyPair('RS256');
  const keys = JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), kid: 'one' }] });
  const provider = createServer(({ url }, response) =>
    response.writeHead(url === '/keys' ? 200 : 500).end(keys),
  );
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => void provider.close());

  const authenticatorAt = (path, more = {}) =>
    authenticatorOf(
      loadSettings({
        MLND_JWKS_URL: `http://127.0.0.1:${provider.address().port}${path}`,
        MLND_JWT_ISSUER: 'mailland',
        MLND_JWT_AUDIENCE: 'webhooks',
        ...more,
      }),
    );
  const ours = { iss: 'mailland', aud: ['billing', 'webhooks'] };
  const signed = (claims, kid = 'one') => bearer({ ...ours, ...claims }, { alg: 'RS256', kid }, privateKey);
  const authenticate = authenticatorAt('/keys');

  it('passes, beside those signed with the secret', async () => {
    const both = authenticatorAt('/keys', { MLND_JWT_SECRET: SECRET });
    expect([await both(await signed({})), await both(await bearer({}))]).toEqual([CALLER, CALLER]);
  });

  it('is refused for another issuer, audience or key, or with no expiry', async () => {
    await expectRefusal(authenticate(await signed({ iss: 'other' })), 401, 'iss');
    await expectRefusal(authenticate(await signed({ aud: 'billing' })), 401, 'aud');
    await expectRefusal(authenticate(await signed({ exp: undefined })), 401, 'exp');
    await expectRefusal(authenticate(await signed({}, 'two')), 401, 'key');
  });

  it('cannot use the public key as an HMAC secret, or no signature', async () => {
    const pem = Buffer.from(await exportSPKI(publicKey));
    await expectRefusal(authenticate(await bearer(ours, { alg: 'HS256', kid: 'one' }, pem)), 401);
    await expectRefusal(authenticate(`Bearer ${new UnsecuredJWT({ ...CLAIMS, ...ours }).encode()}`), 401);
  });

  it('gets a 503, not a 401, while the keys cannot be fetched', async () => {
    await expectRefusal(authenticatorAt('/broken')(await signed({})), 503);
  });
});
