import { CATALOGUE, EVENT_TYPES, inputJsonSchemaOf } from '@mlnd/domain';
import { Controller, Post, Req } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Scope } from '../access/scope.js';
import { BodyLimit } from '../http/route-config.js';
import { Operation } from '../reference/operation.js';
import { type Accepted, acceptedSchema, Intake } from './intake.js';
import { MAX_EVENTS } from './split-body.js';

const standard = EVENT_TYPES.filter((type) => CATALOGUE[type].standard);
const ofOtherType = {
  title: 'Another type',
  description:
    "If it is enabled, it must pass the catalogue's `inputSchema`. If not, it is taken and never sent",
  type: 'object',
  properties: { type: { type: 'string', enum: EVENT_TYPES.filter((type) => !standard.includes(type)) } },
  required: ['type'],
};
const anyEvent = {
  oneOf: [...standard.map((type) => ({ title: type, ...inputJsonSchemaOf(type) })), ofOtherType],
};

@Controller('v1/events')
export class IntakeController {
  constructor(private readonly intake: Intake) {}

  @Post()
  @Scope('events:publish')
  @BodyLimit(8 * 1024 * 1024)
  @Operation('Publish one event or an array of them, for any tenants', 202, acceptedSchema)
  @ApiBody({ schema: { oneOf: [anyEvent, { type: 'array', items: anyEvent, maxItems: MAX_EVENTS }] } })
  publishEvents(@Req() { body }: FastifyRequest<{ Body: Buffer | undefined }>): Promise<Accepted> {
    return this.intake.publish(body);
  }
}
