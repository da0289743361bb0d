import { Health, readiness } from '@mlnd/runtime';
import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { Public } from '../access/scope.js';
import { Answer } from '../http/answer.js';
import { AlsoAnswers, Operation } from '../reference/operation.js';

const livenessSchema = z.object({ status: z.literal('alive') }).meta({ id: 'Liveness' });
const readinessSchema = z.object({ status: z.enum(['ready', 'not ready']) }).meta({ id: 'Readiness' });

@Controller()
export class ProbesController {
  constructor(private readonly health: Health) {}

  @Get('healthz')
  @Public()
  @Operation('Tell that the process is alive', 200, livenessSchema)
  checkLiveness(): z.output<typeof livenessSchema> {
    return { status: 'alive' };
  }

  /** The problems themselves name our hosts, so only the ops port lists them. */
  @Get('readyz')
  @Public()
  @Operation('Tell whether the API can serve', 200, readinessSchema)
  @AlsoAnswers(503, 'It is starting, stopping, or cut off from Kafka or Postgres', readinessSchema)
  async checkReadiness(): Promise<Answer<{ status: string }>> {
    const { statusCode, body } = readiness(await this.health.problems());
    return new Answer(statusCode, { status: body.status });
  }
}
