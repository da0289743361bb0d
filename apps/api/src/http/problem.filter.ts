import { KafkaUnavailable } from '@mlnd/kafka';
import { log, messageOf } from '@mlnd/runtime';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { isPostgresOutage } from './postgres-outage.js';
import { notFound, notJson, Problem, PROBLEM_TYPE, unavailable } from './problem.js';

/** Answers every error, whoever threw it, with problem JSON. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    sendProblem(reply, problemOf(error, reply));
  }
}

export function sendProblem(reply: FastifyReply, { status, particulars, body }: Problem): void {
  void reply
    .status(status)
    .headers({ ...particulars.headers, 'content-type': PROBLEM_TYPE })
    .send(body);
}

function problemOf(error: unknown, { request }: FastifyReply): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof KafkaUnavailable) return unavailable('The request could not be stored: try again');

  const { url: route, bodyLimit } = request.routeOptions;
  if (error instanceof HttpException) {
    if (request.is404) return noRouteFor(request);
    const status = error.getStatus();
    if (status === 413) return new Problem(413, `body must be at most ${bodyLimit} bytes`, { field: 'body' });
    if (status === 415) return notJson();
    return new Problem(status, error.message);
  }
  if (isPostgresOutage(error)) {
    log.warn({ route, cause: messageOf(error) }, 'Cannot read from Postgres');
    return unavailable('The database is not answering: try again');
  }
  log.error({ route, err: error }, 'A request failed');
  return new Problem(500, 'Something went wrong on our side');
}

function noRouteFor({ server, method, url }: FastifyRequest): Problem {
  const [path = ''] = url.split('?');
  const allowed = server.supportedMethods.filter((each) => server.findRoute({ method: each, url: path }));
  if (allowed.length === 0 || allowed.includes(method)) return notFound(`route ${method} ${path}`);
  const allow = allowed.join(', ');
  return new Problem(405, `${path} takes ${allow}, not ${method}`, { headers: { allow } });
}
