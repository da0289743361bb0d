import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { Registry } from 'prom-client';
import { readiness } from './health.js';
import { log } from './log.js';
import { OperatorError } from './errors.js';

export interface OpsSource {
  metrics(): Promise<string>;
  problems(): Promise<string[]>;
}

const json = (statusCode: number, body: object) => ({
  statusCode,
  type: 'application/json',
  text: JSON.stringify(body),
});

async function answer(path: string | undefined, source: OpsSource) {
  switch (path) {
    case '/metrics':
      return { statusCode: 200, type: Registry.PROMETHEUS_CONTENT_TYPE, text: await source.metrics() };
    case '/healthz':
      return json(200, { status: 'alive' });
    case '/readyz': {
      const { statusCode, body } = readiness(await source.problems());
      return json(statusCode, body);
    }
    default:
      return json(404, { paths: ['/metrics', '/healthz', '/readyz'] });
  }
}

/** Serves the probes and metrics, apart from the tenants' port. */
export async function serveOps(host: string, port: number, source: OpsSource): Promise<Server> {
  const server = createServer((request, response) => {
    answer(request.url?.split('?')[0], source).then(
      ({ statusCode, type, text }) => response.writeHead(statusCode, { 'content-type': type }).end(text),
      (err: unknown) => {
        log.error({ err }, 'A probe failed');
        response.writeHead(500).end();
      },
    );
  });
  await once(server.listen(port, host), 'listening').catch(explainListenError('MLND_OPS_PORT', host, port));
  return server;
}

/** Turns a failure to listen into one line that names the setting to change. */
export const explainListenError =
  (setting: string, host: string, port: number) =>
  (error: NodeJS.ErrnoException): never => {
    if (error.syscall !== 'listen' && error.syscall !== 'getaddrinfo') throw error;
    throw new OperatorError(
      error.code === 'EADDRINUSE'
        ? `Port ${port} on ${host} is already in use: set ${setting} to a free one`
        : `Cannot listen on ${host}:${port} (${error.code}): check HOST and ${setting}`,
    );
  };
