import type { preSerializationHookHandler } from 'fastify';

/** What a handler returns to answer with another status than its usual one. */
export class Answer<Body> {
  constructor(
    readonly status: number,
    readonly body: Body,
    readonly headers: Record<string, string> = {},
  ) {}
}

/** A hook, since a Nest interceptor would put every request through a chain of Observables. */
export const unwrapAnswer: preSerializationHookHandler = (_request, reply, result, done) => {
  if (!(result instanceof Answer)) return done(null, result);
  void reply.status(result.status).headers(result.headers);
  done(null, result.body);
};
