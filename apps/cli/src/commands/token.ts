import { identifierSchema, isTenantScope, SCOPES } from '@mlnd/domain';
import { durationSchema, OperatorError } from '@mlnd/runtime';
import { operatorSettings } from '../installation/operator-settings.js';
import { signToken } from '../installation/sign-token.js';
import { parseOption } from '../option.js';

export interface TokenOptions {
  tenant?: string;
  scope: string;
  ttl: string;
}

export async function token(options: TokenOptions): Promise<void> {
  const scopes = options.scope.split(/[\s,]+/).filter(Boolean);
  if (scopes.length === 0 || !scopes.every((scope) => SCOPES.some((known) => known === scope))) {
    throw new OperatorError(`--scope must be one or more of ${SCOPES.join(', ')}`);
  }
  const needsTenant = scopes.some(isTenantScope);
  const tenantId = parseOption(
    '--tenant',
    needsTenant ? identifierSchema : identifierSchema.optional(),
    options.tenant,
  );
  const ttlMs = parseOption('--ttl', durationSchema, options.ttl);
  console.log(await signToken(await operatorSettings(), { tenantId, scopes, ttlMs }));
}
