import { text } from '@mlnd/domain';
import { createParamDecorator } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { validated } from '../http/validation.pipe.js';
import { onItsMethod } from '../reference/operation.js';

const HEADER = 'Idempotency-Key';
const MAX_LENGTH = 255;

const keySchema = text(1, MAX_LENGTH).optional();

const documentHeader = onItsMethod(
  ApiHeader({
    name: HEADER,
    description: 'Makes the request safe to repeat: with the same key, it takes effect once',
    schema: { type: 'string', minLength: 1, maxLength: MAX_LENGTH },
  }),
);

/** The request's `Idempotency-Key`, if it has one. */
export const IdempotencyKey = createParamDecorator(
  (_data: unknown, context) => {
    const { headers } = context.switchToHttp().getRequest<FastifyRequest>();
    return validated(keySchema, headers[HEADER.toLowerCase()], HEADER);
  },
  [documentHeader],
);
