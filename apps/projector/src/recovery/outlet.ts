import { bodyOf, type Delivery, eventIdOf, type Fact } from '@mlnd/domain';
import { factKeyOf, KafkaClient, Producer } from '@mlnd/kafka';
import type { FoundEvent } from '@mlnd/read-model';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Counter } from 'prom-client';
import { type Recovering, Stored } from './stored.js';

const queued = new Counter({
  name: 'mlnd_recovery_deliveries_total',
  help: 'Deliveries queued by recoveries',
});

/** What recoveries write. */
@Injectable()
export class Outlet implements OnApplicationShutdown {
  readonly #producer: Producer;

  constructor(
    kafka: KafkaClient,
    private readonly stored: Stored,
  ) {
    this.#producer = new Producer(kafka);
  }

  record({ id: webhookId, tenantId }: Recovering, fact: Fact): Promise<void> {
    const change = { webhookId, tenantId, at: Date.now(), facts: [fact] };
    return this.#producer.publish('webhooks', change, undefined, factKeyOf(change));
  }

  queue(webhook: Recovering, events: FoundEvent[]): Promise<void> {
    return this.stored.withPayloads(events, async (payloads) => {
      const writes = events.flatMap((event) => {
        const [delivery, payload] = [deliveryOf(webhook, event), payloads.get(event.key)];
        return payload
          ? [this.#producer.publish('deliveries', delivery, bodyOf(delivery.eventId, payload))]
          : [];
      });
      await Promise.all(writes);
      queued.inc(writes.length);
    });
  }

  onApplicationShutdown(): Promise<void> {
    return this.#producer.close();
  }
}

const deliveryOf = ({ id, recovery }: Recovering, event: FoundEvent): Delivery => ({
  webhookId: id,
  eventId: eventIdOf(event.key, id),
  eventType: event.type,
  messageId: event.messageId,
  trigger: 'recovery',
  ladder: recovery.id,
  attemptNumber: 1,
  eventAt: event.hasEnded ? undefined : event.at,
});
