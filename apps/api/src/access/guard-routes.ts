import { isTenantScope } from '@mlnd/domain';
import type { Settings } from '@mlnd/runtime';
import type { FastifyInstance } from 'fastify';
import { Problem } from '../http/problem.js';
import { RateLimit } from './rate-limit.js';
import { authenticatorOf } from './tokens.js';

const BURST_SECONDS = 2;

/** Files that plugins serve to anyone. They have no handler of ours to put `@Public()` on. */
const PUBLIC_FILES = /^\/(docs|openapi\.json)(\/|\*|$)/;

/**
 * Checks token, scope and rate for every route added from now on, and refuses to add one that names no scope.
 * These are hooks, since a Nest guard runs only after the body has been read.
 */
export function guardRoutes(fastify: FastifyInstance, settings: Settings): void {
  const authenticate = authenticatorOf(settings);
  const perSecond = settings.MLND_TENANT_RATE_LIMIT;
  const requests = new RateLimit('requests', perSecond, perSecond * BURST_SECONDS);

  fastify.addHook('onRoute', ({ method, url, config }) => {
    if (config?.scopes || PUBLIC_FILES.test(url)) return;
    throw new Error(`${String(method)} ${url} has neither @Scope() nor @Public()`);
  });

  fastify.decorateRequest('tenantId');
  fastify.addHook('onRequest', async (request) => {
    const { scopes: needed = 'none' } = request.routeOptions.config;
    if (needed === 'none') return;

    const { tenantId, scopes } = await authenticate(request.headers.authorization);
    if (!needed.some((scope) => scopes.includes(scope))) {
      throw new Problem(403, `The token needs the scope ${needed.join(' or ')}`, {
        field: 'scope',
        headers: { 'www-authenticate': `Bearer error="insufficient_scope", scope="${needed.join(' ')}"` },
      });
    }
    // What a producer does is not the doing of whichever tenant its token may name.
    if (tenantId !== undefined && needed.some(isTenantScope)) requests.admit(tenantId);
    request.tenantId = tenantId;
  });
}
