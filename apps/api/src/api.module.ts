import { KafkaModule } from '@mlnd/kafka/nest';
import { Confirmations, ReadModelModule } from '@mlnd/read-model';
import type { RoleContext } from '@mlnd/runtime';
import { downloadLinksProvider, keyringProvider, RuntimeModule } from '@mlnd/runtime/nest';
import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_PIPE } from '@nestjs/core';
import { attachmentStoreProvider } from './attachments/attachment-store.js';
import { AttachmentsController } from './attachments/attachments.controller.js';
import { CatalogueController } from './catalogue/catalogue.controller.js';
import { CommandsController } from './commands/commands.controller.js';
import { Commands } from './commands/commands.js';
import { DeliveriesController } from './deliveries/deliveries.controller.js';
import { History } from './deliveries/history.js';
import { ManualRetries } from './deliveries/manual-retries.js';
import { TestDeliveries } from './deliveries/test-deliveries.js';
import { StoredEvents } from './events/stored-events.js';
import { ProblemFilter } from './http/problem.filter.js';
import { ValidationPipe } from './http/validation.pipe.js';
import { InboundController } from './inbound/inbound.controller.js';
import { Replays } from './inbound/replays.js';
import { StoredMail } from './inbound/stored-mail.js';
import { IntakeController } from './intake/intake.controller.js';
import { Intake } from './intake/intake.js';
import { LatestAttempts } from './messages/latest-attempts.js';
import { MessagesController } from './messages/messages.controller.js';
import { Messages } from './messages/messages.js';
import { NotificationsController } from './notifications/notifications.controller.js';
import { Notifications } from './notifications/notifications.js';
import { ProbesController } from './probes/probes.controller.js';
import { Recoveries } from './recovery/recoveries.js';
import { RecoveryController } from './recovery/recovery.controller.js';
import { WebhookEvents } from './recovery/webhook-events.js';
import { StatsController } from './stats/stats.controller.js';
import { Stats } from './stats/stats.js';
import { SettingsIntake } from './webhooks/settings-intake.js';
import { WebhookChanges } from './webhooks/webhook-changes.js';
import { WebhookCreation } from './webhooks/webhook-creation.js';
import { WebhooksController } from './webhooks/webhooks.controller.js';
import { Webhooks } from './webhooks/webhooks.js';

@Module({
  controllers: [
    WebhooksController,
    DeliveriesController,
    MessagesController,
    InboundController,
    AttachmentsController,
    CatalogueController,
    IntakeController,
    RecoveryController,
    StatsController,
    NotificationsController,
    CommandsController,
    ProbesController,
  ],
  providers: [
    { provide: APP_PIPE, useClass: ValidationPipe },
    { provide: APP_FILTER, useClass: ProblemFilter },
    keyringProvider,
    downloadLinksProvider,
    attachmentStoreProvider,
    Commands,
    Confirmations,
    Webhooks,
    SettingsIntake,
    WebhookCreation,
    WebhookChanges,
    StoredEvents,
    History,
    ManualRetries,
    TestDeliveries,
    LatestAttempts,
    Messages,
    StoredMail,
    Replays,
    Intake,
    WebhookEvents,
    Recoveries,
    Stats,
    Notifications,
  ],
})
export class ApiModule {
  static of(context: RoleContext): DynamicModule {
    return {
      module: ApiModule,
      imports: [RuntimeModule.of(context), KafkaModule, ReadModelModule.to('read')],
    };
  }
}
