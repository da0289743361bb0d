import { type AvailableTypes, availableTypes } from '@mlnd/domain';
import { KafkaClient, Producer } from '@mlnd/kafka';
import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { z } from 'zod';
import { STORE_WITHIN_MS } from '../commands/commands.js';
import { eventsIn } from './split-body.js';

export const acceptedSchema = z
  .object({ accepted: z.int().describe('How many events Kafka now has') })
  .meta({ id: 'Accepted' });
export type Accepted = z.output<typeof acceptedSchema>;

/** Puts events on the `events` topic for producers that have no Kafka client. */
@Injectable()
export class Intake implements OnApplicationShutdown {
  // Its own, so that a tenant's command never queues behind megabytes of events.
  readonly #producer: Producer;
  readonly #available: AvailableTypes;

  constructor(@Inject(SETTINGS) settings: Settings, kafka: KafkaClient) {
    this.#producer = new Producer(kafka, { patienceMs: STORE_WITHIN_MS });
    this.#available = availableTypes(settings.MLND_ENABLE_EVENT_TYPES);
  }

  async publish(body: Buffer = Buffer.alloc(0)): Promise<Accepted> {
    const events = eventsIn(body, this.#available, Date.now());
    await Promise.all(events.map((bytes) => this.#producer.publishEvent(bytes)));
    return { accepted: events.length };
  }

  onApplicationShutdown(): Promise<void> {
    return this.#producer.close();
  }
}
