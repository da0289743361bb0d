import { Controller, Get, Query } from '@nestjs/common';
import { Scope, Tenant } from '../access/scope.js';
import { Operation } from '../reference/operation.js';
import { WebhookId } from '../webhooks/webhooks.js';
import { Stats } from './stats.js';
import { type StatsQuery, statsQuerySchema, statsSchema, type StatsView } from './stats.schemas.js';

@Controller('v1/webhooks/:id')
export class StatsController {
  constructor(private readonly stats: Stats) {}

  @Get('stats')
  @Scope('webhooks:read')
  @Operation("Count a webhook's attempts over time, and its undelivered events", 200, statsSchema)
  readStats(
    @Tenant() tenantId: string,
    @WebhookId() id: string,
    @Query({ schema: statsQuerySchema }) query: StatsQuery,
  ): Promise<StatsView> {
    return this.stats.read(tenantId, id, query);
  }
}
