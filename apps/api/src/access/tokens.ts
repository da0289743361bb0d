import { createSecretKey } from 'node:crypto';
import { firstIssue, identifierSchema, isTenantScope } from '@mlnd/domain';
import { log, messageOf, OperatorError, type Settings } from '@mlnd/runtime';
import { createRemoteJWKSet, decodeProtectedHeader, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { Problem, unavailable } from '../http/problem.js';

const REMEMBERED_TOKENS = 10_000;
/** So that a key which its provider withdraws stops working, however long its tokens live. */
const REMEMBER_FOR_MS = 60_000;

export interface Caller {
  tenantId: string | undefined;
  scopes: string[];
}

/** Says who sent an `Authorization` header, or throws a 401. */
export type Authenticate = (authorization: string | undefined) => Promise<Caller>;

const claimsSchema = z
  .object({
    tenant_id: identifierSchema.optional(),
    scope: z
      .union(
        [z.string().transform((text) => text.split(' ')), z.array(z.string())],
        'must be a string or a list',
      )
      .default([]),
  })
  .refine(({ tenant_id, scope }) => tenant_id ?? !scope.some(isTenantScope), {
    path: ['tenant_id'],
    error: 'is required',
  });

const unauthorized = (detail: string, challenge = 'Bearer error="invalid_token"') =>
  new Problem(401, detail, { field: 'Authorization', headers: { 'www-authenticate': challenge } });

export function authenticatorOf(settings: Settings): Authenticate {
  const verify = verifierOf(settings);
  // Verifying a token costs more than all the rest of publishing an event.
  const verified = new LRUCache<string, { caller: Caller; until: number }>({ max: REMEMBERED_TOKENS });
  return async (authorization = '') => {
    const known = verified.get(authorization);
    if (known && Date.now() < known.until) return known.caller;

    const [, token] = /^Bearer +(\S+)$/i.exec(authorization) ?? [];
    if (!token) throw unauthorized('Send a token, as Authorization: Bearer <token>', 'Bearer');

    const { payload } = await verify(token).catch((error: unknown) => {
      if (error instanceof Problem) throw error;
      if (error instanceof errors.JWTExpired) throw unauthorized('The token has expired');
      throw unauthorized(`The token is not valid: ${messageOf(error)}`);
    });
    const claims = claimsSchema.safeParse(payload);
    if (!claims.success) throw unauthorized(`The token's ${firstIssue(claims.error, 'payload').message}`);
    const caller = { tenantId: claims.data.tenant_id, scopes: claims.data.scope };
    const until = Math.min(Number(payload.exp) * 1000, Date.now() + REMEMBER_FOR_MS);
    verified.set(authorization, { caller, until });
    return caller;
  };
}

function verifierOf({ MLND_JWT_SECRET, MLND_JWKS_URL, MLND_JWT_ISSUER, MLND_JWT_AUDIENCE }: Settings) {
  const secret = MLND_JWT_SECRET && createSecretKey(MLND_JWT_SECRET, 'utf8');
  const keys = MLND_JWKS_URL && publishedKeys(MLND_JWKS_URL);
  if (!secret && !keys) {
    throw new OperatorError('Neither MLND_JWT_SECRET nor MLND_JWKS_URL is set, and the API needs one');
  }
  if (keys && !(MLND_JWT_ISSUER && MLND_JWT_AUDIENCE)) {
    log.warn(
      "Set MLND_JWT_ISSUER and MLND_JWT_AUDIENCE, or tokens made for your provider's other APIs pass too",
    );
  }

  const requiredClaims = ['exp'];
  return async (token: string) => {
    const { alg } = decodeProtectedHeader(token);
    if (secret && alg === 'HS256') return jwtVerify(token, secret, { requiredClaims });
    if (!keys) throw new Error('its algorithm must be HS256');
    // A key set yields public keys only, so none can be taken for an HMAC secret.
    return jwtVerify(token, keys, { requiredClaims, issuer: MLND_JWT_ISSUER, audience: MLND_JWT_AUDIENCE });
  };
}

const TOKEN_FAULTS = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];

/** A provider that is down is our fault, not the token's: a 401 would sign its holder out. */
function publishedKeys(url: string): JWTVerifyGetKey {
  const keyOf = createRemoteJWKSet(new URL(url));
  return (header, token) =>
    keyOf(header, token).catch((error: unknown) => {
      if (TOKEN_FAULTS.some((fault) => error instanceof fault)) throw error;
      // All that `fetch` itself says is "fetch failed".
      const cause = messageOf(error instanceof TypeError ? (error.cause ?? error) : error);
      log.warn({ cause }, 'Cannot read the keys at MLND_JWKS_URL');
      throw unavailable('The keys that verify tokens could not be fetched: try again');
    });
}
