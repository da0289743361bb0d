import { KafkaModule } from '@mlnd/kafka/nest';
import type { RoleContext } from '@mlnd/runtime';
import { downloadLinksProvider, keyringProvider, RuntimeModule } from '@mlnd/runtime/nest';
import { type DynamicModule, Module } from '@nestjs/common';
import {
  FactReader,
  LingeringProducer,
  PromptProducer,
  RouterConsumer,
  SenderConsumer,
} from './connections.js';
import { Drain } from './drain.js';
import { RouterController } from './routing/router.controller.js';
import { Attempts } from './sending/attempts.js';
import { Caller } from './sending/caller.js';
import { DeliveriesController } from './sending/deliveries.controller.js';
import { Faults } from './sending/faults.js';
import { HeadStarts } from './sending/head-starts.js';
import { Sender } from './sending/sender.js';
import { CommandsController } from './webhooks/commands.controller.js';
import { Directory } from './webhooks/directory.js';
import { FactWriter } from './webhooks/fact-writer.js';
import { FactsController } from './webhooks/facts.controller.js';
import { Probes } from './webhooks/probes.js';
import { Tombstones } from './webhooks/tombstones.js';

@Module({
  controllers: [FactsController, RouterController, CommandsController, DeliveriesController],
  providers: [
    keyringProvider,
    downloadLinksProvider,
    PromptProducer,
    LingeringProducer,
    FactReader,
    RouterConsumer,
    SenderConsumer,
    Directory,
    FactWriter,
    Tombstones,
    Probes,
    Caller,
    Attempts,
    Faults,
    Sender,
    HeadStarts,
    Drain,
  ],
})
export class DispatcherModule {
  static of(context: RoleContext): DynamicModule {
    return { module: DispatcherModule, imports: [RuntimeModule.of(context), KafkaModule] };
  }
}
