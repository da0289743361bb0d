import { STATUS_CODES } from 'node:http';
import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import { PROBLEM_TYPE } from '../http/problem.js';

/** What a route does, and its usual answer. */
export const Operation = (summary: string, status: number, schema?: z.ZodType) =>
  applyDecorators(
    ApiOperation({ summary }),
    HttpCode(status),
    AlsoAnswers(status, STATUS_CODES[status] ?? '', schema),
  );

export const AlsoAnswers = (status: number, description: string, standardSchema?: z.ZodType) =>
  ApiResponse({ status, description, ...(standardSchema && { standardSchema }) });

export const problemResponse = (description: string) => ({
  description,
  content: { [PROBLEM_TYPE]: { schema: { $ref: '#/components/schemas/Problem' } } },
});

/** An error that is particular to a route. Those that follow from its scope and inputs are added for it. */
export const Refuses = (status: number, when: string) => ApiResponse({ status, ...problemResponse(when) });

/** Lets a parameter's decorator document its route. */
export const onItsMethod =
  (decorator: MethodDecorator): ParameterDecorator =>
  (controller, method = '') =>
    decorator(controller, method, Object.getOwnPropertyDescriptor(controller, method) as PropertyDescriptor);
