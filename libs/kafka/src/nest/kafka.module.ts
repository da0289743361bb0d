import { Health, type Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { connectKafka } from '../connect.js';
import { KafkaClient } from '../kafka-client.js';

/** Offers a checked `KafkaClient` to every module of a role, and reports it in `/readyz`. */
@Global()
@Module({
  providers: [
    { provide: KafkaClient, inject: [SETTINGS], useFactory: (settings: Settings) => connectKafka(settings) },
  ],
  exports: [KafkaClient],
})
export class KafkaModule implements OnApplicationShutdown {
  constructor(
    private readonly kafka: KafkaClient,
    health: Health,
  ) {
    health.watch('kafka', () => kafka.problem());
  }

  onApplicationShutdown(): Promise<void> {
    return this.kafka.close();
  }
}
