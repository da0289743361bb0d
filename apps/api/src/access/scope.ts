import type { ScopeName } from '@mlnd/domain';
import { applyDecorators, createParamDecorator } from '@nestjs/common';
import { ApiSecurity } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { AddRouteConfig } from '../http/route-config.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** A token needs any one of them. */
    scopes?: ScopeName[] | 'none';
  }
  interface FastifyRequest {
    tenantId: string | undefined;
  }
}

export const SECURITY_SCHEME = 'token';

/** Opens a route to tokens that have any one of these scopes. */
export const Scope = (...scopes: [ScopeName, ...ScopeName[]]) =>
  applyDecorators(
    AddRouteConfig({ scopes }),
    ...scopes.map((scope) => ApiSecurity(SECURITY_SCHEME, [scope])),
  );

/** Opens a route to anyone. */
export const Public = () => AddRouteConfig({ scopes: 'none' });

/** The tenant of the request's token. */
export const Tenant = createParamDecorator((_data: unknown, context): string => {
  const { tenantId } = context.switchToHttp().getRequest<FastifyRequest>();
  if (tenantId === undefined)
    throw new Error('@Tenant() is on a route that a token without a tenant can reach');
  return tenantId;
});
