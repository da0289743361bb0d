import { Body } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import type { z } from 'zod';
import { onItsMethod } from '../reference/operation.js';

/** A body that may be left out, which is the same as `{}`. */
export const OptionalBody =
  (schema: z.ZodObject): ParameterDecorator =>
  (...parameter) => {
    Body({ schema: schema.prefault({}) })(...parameter);
    onItsMethod(ApiBody({ required: false }))(...parameter);
  };
