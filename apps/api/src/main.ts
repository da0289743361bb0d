import { explainListenError, runRole } from '@mlnd/runtime';
import { NEST_OPTIONS } from '@mlnd/runtime/nest';
import { NestFactory } from '@nestjs/core';
import { guardRoutes } from './access/guard-routes.js';
import { ApiModule } from './api.module.js';
import { measureRequests } from './http/request-metrics.js';
import { createAdapter } from './http/server.js';
import { servePanel } from './panel/serve-panel.js';
import { serveReference } from './reference/serve-reference.js';

await runRole('api', async (context) => {
  const { HOST, PORT } = context.settings;
  const adapter = createAdapter();
  const fastify = adapter.getInstance();
  measureRequests(fastify);
  guardRoutes(fastify, context.settings);

  const app = await NestFactory.create(ApiModule.of(context), adapter, {
    ...NEST_OPTIONS,
    bodyParser: false,
  });
  serveReference(app);
  await app.init();
  await servePanel(fastify);
  // Nest's own `listen` would log a taken port before we can explain it.
  await fastify.listen({ host: HOST, port: PORT }).catch(explainListenError('PORT', HOST, PORT));
  return app;
});
