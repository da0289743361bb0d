import { availableTypes } from '@mlnd/domain';
import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Controller, Get, Inject } from '@nestjs/common';
import { Scope } from '../access/scope.js';
import { Operation } from '../reference/operation.js';
import { type Catalogue, catalogueOf, catalogueSchema } from './event-types.js';

@Controller('v1/event-types')
export class CatalogueController {
  readonly #catalogue: Catalogue;

  constructor(@Inject(SETTINGS) settings: Settings) {
    this.#catalogue = catalogueOf(availableTypes(settings.MLND_ENABLE_EVENT_TYPES));
  }

  @Get()
  @Scope('webhooks:read', 'events:publish')
  @Operation('List the event types, with their schemas and examples', 200, catalogueSchema)
  listEventTypes(): Catalogue {
    return this.#catalogue;
  }
}
