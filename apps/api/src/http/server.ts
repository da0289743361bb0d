import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { ConnectionError, FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { unwrapAnswer } from './answer.js';
import { sendProblem } from './problem.filter.js';
import { invalid, notJson, Problem, PROBLEM_TYPE } from './problem.js';

const MAX_BODY_BYTES = 64 * 1024;

export function createAdapter(): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_BODY_BYTES,
    // For a request to arrive whole; an answer may take longer.
    requestTimeout: 60_000,
    // Fastify's own 503 is not problem JSON, and a request that has already come can still be served.
    return503OnClosing: false,
    // Each parameter's schema has its limit, and Node bounds the whole URL.
    routerOptions: { maxParamLength: Number.MAX_SAFE_INTEGER },
    frameworkErrors: (_error: FastifyError, _request: FastifyRequest, reply: FastifyReply) =>
      sendProblem(reply, invalid('path', 'is not valid percent-encoded UTF-8')),
    clientErrorHandler: refuseUnreadable,
  });

  const fastify = adapter.getInstance();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, ({ headers, is404 }, body, done) => {
    // Many clients name some type even for no body at all.
    const isJson = /^application\/([\w.-]+\+)?json\s*(;|$)/i.test(headers['content-type'] ?? '');
    if (isJson || body.length === 0 || is404) done(null, body);
    else done(notJson());
  });
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit = route.config?.bodyLimit;
  });
  fastify.addHook('onRequest', (_request, reply, done) => {
    void reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    done();
  });
  fastify.addHook('preSerialization', unwrapAnswer);
  fastify.addHook('onSend', (_request, reply, _payload, done) => {
    // A stop closes the connections that are idle then, and would wait for the others to time out.
    if (!fastify.server.listening) void reply.header('connection', 'close');
    done();
  });
  return adapter;
}

const UNREADABLE: Partial<Record<string, [number, string]>> = {
  HPE_HEADER_OVERFLOW: [431, 'The URL and headers together are too long'],
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'The request took too long to arrive'],
};

/** Answers what Node could not parse. There is no request then, so it writes to the socket itself. */
function refuseUnreadable({ code }: ConnectionError, socket: Socket): void {
  const [status, detail] = UNREADABLE[code] ?? [400, 'The request is not valid HTTP'];
  const body = JSON.stringify(new Problem(status, detail).body);
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    `Content-Type: ${PROBLEM_TYPE}`,
    `Content-Length: ${body.length}`,
    'Connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}
