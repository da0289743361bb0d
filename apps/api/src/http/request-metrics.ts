import type { FastifyInstance } from 'fastify';
import { Counter, Histogram } from 'prom-client';

const requests = new Counter({
  name: 'mlnd_api_requests_total',
  help: 'Requests answered, by route and status',
  labelNames: ['route', 'status'],
});

const seconds = new Histogram({
  name: 'mlnd_api_request_duration_seconds',
  help: 'How long the API took to answer',
  labelNames: ['route'],
  buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
});

/** Labels hold a route's pattern, never a request's path, so that callers cannot add series. */
export function measureRequests(fastify: FastifyInstance): void {
  fastify.addHook('onResponse', ({ method, routeOptions: { url } }, reply, done) => {
    const route = url ? `${method} ${url}` : 'none';
    requests.inc({ route, status: reply.statusCode });
    seconds.observe({ route }, reply.elapsedTime / 1000);
    done();
  });
}
