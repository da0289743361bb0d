import { loadSettings } from '@mlnd/runtime';
import { fastify } from 'fastify';
import { expect, it } from 'vitest';
import { guardRoutes } from './guard-routes.js';

it('refuses to add a route that declares no scope', () => {
  const server = fastify();
  guardRoutes(server, loadSettings({ MLND_JWT_SECRET: 'secret' }));
  expect(() => server.get('/v1/new', () => 'open')).toThrow('GET /v1/new has neither @Scope() nor @Public()');
});
