import { Controller, Get, Param } from '@nestjs/common';
import { Scope, Tenant } from '../access/scope.js';
import { Operation } from '../reference/operation.js';
import { commandIdSchema, commandSchema, type CommandView } from './command.schemas.js';
import { Commands } from './commands.js';

@Controller('v1/commands')
export class CommandsController {
  constructor(private readonly commands: Commands) {}

  @Get(':id')
  @Scope('webhooks:read', 'webhooks:write')
  @Operation('Tell what became of a change that was answered with 202', 200, commandSchema)
  readCommand(
    @Tenant() tenantId: string,
    @Param('id', { schema: commandIdSchema }) id: string,
  ): Promise<CommandView> {
    return this.commands.read(tenantId, id);
  }
}
