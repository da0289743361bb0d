import { COMMAND_ID, type Command } from '@mlnd/domain';
import { ApiResponse } from '@nestjs/swagger';
import { z } from 'zod';
import { Answer } from '../http/answer.js';

export const commandIdSchema = z.string().regex(COMMAND_ID);

export const testOutcomeSchema = z.object({
  success: z.boolean(),
  statusCode: z.int().nullable(),
  responseTimeMs: z.int(),
  errorMessage: z.string().nullable(),
});

export const commandSchema = z
  .object({
    id: z.string(),
    status: z.enum(['pending', 'applied', 'rejected']),
    webhookId: z.string().nullable().describe('Null while it is pending'),
    rejection: z
      .object({
        code: z.enum(['not_found', 'invalid', 'conflict']),
        message: z.string(),
        field: z.string().optional(),
      })
      .nullable(),
    test: testOutcomeSchema.nullable().describe('What came of a test event'),
  })
  .meta({ id: 'Command' });
export type CommandView = z.output<typeof commandSchema>;

const receiptSchema = z
  .object({
    commandId: z.string(),
    webhookId: z.string(),
    secret: z.string().optional().describe('The new signing secret, if the command sets one'),
  })
  .meta({ id: 'Receipt' });

/** The 202 for a command that Kafka has. */
export type Receipt = Answer<z.output<typeof receiptSchema>>;

export const receiptOf = ({ id, webhookId }: Command, secret?: string): Receipt =>
  new Answer(202, { commandId: id, webhookId, secret }, { location: `/v1/commands/${id}` });

/** Documents a route that sends a command. */
export const MayBePending = (description = 'Stored, but not confirmed in time') =>
  ApiResponse({
    status: 202,
    description,
    standardSchema: receiptSchema,
    headers: {
      Location: { description: 'Tells what becomes of it', required: true, schema: { type: 'string' } },
    },
  });
