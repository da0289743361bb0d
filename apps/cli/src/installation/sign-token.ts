import { required, type Settings } from '@mlnd/runtime';
import { SignJWT } from 'jose';

export interface Grant {
  tenantId?: string | undefined;
  scopes: readonly string[];
  ttlMs: number;
}

export function signToken(settings: Settings, { tenantId, scopes, ttlMs }: Grant): Promise<string> {
  return new SignJWT({
    tenant_id: tenantId,
    scope: scopes.join(' '),
    exp: Math.ceil((Date.now() + ttlMs) / 1000),
    iss: settings.MLND_JWT_ISSUER,
    aud: settings.MLND_JWT_AUDIENCE,
  })
    .setProtectedHeader({ alg: 'HS256' })
    .sign(Buffer.from(required(settings, 'MLND_JWT_SECRET')));
}
