import { FASTIFY_ROUTE_CONFIG_METADATA } from '@nestjs/platform-fastify/constants.js';
import type { FastifyContextConfig } from 'fastify';

declare module 'fastify' {
  interface FastifyContextConfig {
    bodyLimit?: number;
  }
}

/** Like Nest's `RouteConfig`, but a second one adds to the first instead of replacing it. */
export const AddRouteConfig =
  (config: FastifyContextConfig): MethodDecorator =>
  (_controller, _method, { value }) => {
    const handler = value as object;
    const earlier = Reflect.getMetadata(FASTIFY_ROUTE_CONFIG_METADATA, handler) as object | undefined;
    Reflect.defineMetadata(FASTIFY_ROUTE_CONFIG_METADATA, { ...earlier, ...config }, handler);
  };

/** Gives a route its own limit in place of the server's. */
export const BodyLimit = (bytes: number) => AddRouteConfig({ bodyLimit: bytes });
