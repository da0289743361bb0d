import type { CallHandler, ExecutionContext, NestInterceptor } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { map, type Observable } from 'rxjs';

/** What a handler returns to answer with another status than its usual one. */
export class Answer<Body> {
  constructor(
    readonly status: number,
    readonly body: Body,
    readonly headers: Record<string, string> = {},
  ) {}
}

export class AnswerInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler<unknown>): Observable<unknown> {
    return next.handle().pipe(
      map((result): unknown => {
        if (!(result instanceof Answer)) return result;
        void context.switchToHttp().getResponse<FastifyReply>().status(result.status).headers(result.headers);
        return result.body;
      }),
    );
  }
}
