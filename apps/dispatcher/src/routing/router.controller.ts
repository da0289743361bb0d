import {
  type AvailableTypes,
  availableTypes,
  bodyOf,
  type Delivery,
  eventIdOf,
  keyOfEvent,
  MAX_DEAD_LETTER_BYTES,
  payloadOf,
  readEvent,
} from '@mlnd/domain';
import { type ClaimedBatch, KafkaClient, type LogRecord } from '@mlnd/kafka';
import { log, type Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Controller, Inject } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { FactReader, PromptProducer, RouterConsumer, SenderConsumer } from '../connections.js';
import { eventsRead } from '../metrics.js';
import { HeadStarts } from '../sending/head-starts.js';
import { Directory } from '../webhooks/directory.js';

/** Turns each event into one delivery for each webhook that wants it, or into a dead letter. */
@Controller()
export class RouterController {
  readonly #available: AvailableTypes;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    private readonly kafka: KafkaClient,
    private readonly consumer: RouterConsumer,
    private readonly owner: SenderConsumer,
    private readonly facts: FactReader,
    private readonly directory: Directory,
    private readonly producer: PromptProducer,
    private readonly headStarts: HeadStarts,
  ) {
    this.#available = availableTypes(settings.MLND_ENABLE_EVENT_TYPES);
  }

  @EventPattern('events')
  async route(@Payload() { claim, records }: ClaimedBatch): Promise<void> {
    // Any webhook whose creation was answered before these events were published is known after this,
    // or already, if this dispatcher is the only one to create any.
    if (!this.owner.ownsAll) await this.facts.catchUp();
    // A process that wakes from a freeze fetches all that its successor has routed, before it learns of one.
    await this.consumer.lease.whenHeld();
    if (claim.revoked) return;

    const tally = { routed: 0, unmatched: 0, unavailable: 0, invalid: 0 };
    let lastWrite: Promise<void> | undefined;
    for (const record of records) {
      if (this.producer.congested) await this.producer.room();
      const reading = readEvent(record.value, record.timestamp, this.#available);
      if (reading.kind === 'invalid')
        lastWrite = this.#deadLetter(record, record.unreadable ?? reading.message);
      if (reading.kind !== 'event') {
        tally[reading.kind]++;
        continue;
      }

      const { event } = reading;
      const subscribers = this.directory.subscribersOf(event);
      tally[subscribers.length > 0 ? 'routed' : 'unmatched']++;
      if (subscribers.length === 0) continue;

      const [key, payload] = [keyOfEvent(event), payloadOf(event)];
      for (const webhookId of subscribers) {
        if (this.producer.congested) await this.producer.room();
        const delivery: Delivery = {
          webhookId,
          eventId: eventIdOf(key, webhookId),
          eventType: event.type,
          messageId: event.messageId,
          trigger: 'event',
          ladder: `${record.partition}.${record.offset}`,
          attemptNumber: 1,
          eventAt: record.timestamp,
        };
        const body = bodyOf(delivery.eventId, payload);
        lastWrite = this.headStarts.offer(delivery, body)
          ? this.producer.publishAtLeisure('deliveries', delivery, body)
          : this.producer.publish('deliveries', delivery, body);
      }
    }

    // The producer acknowledges in order, so the last write stands for all. The next batch need not wait for it.
    const offsets = records.map(({ offset }) => offset);
    void Promise.resolve(lastWrite).then(() => offsets.forEach((offset) => claim.finish(offset)));
    for (const [result, count] of Object.entries(tally)) eventsRead.inc({ result }, count);
    if (tally.invalid > 0) {
      log.warn(
        { count: tally.invalid, partition: claim.partition },
        'Rejected events; see `mlnd dead-letters`',
      );
    }
  }

  #deadLetter({ topic, partition, offset, timestamp, value }: LogRecord, reason: string): Promise<void> {
    const origin = { topic: this.kafka.nameOf(topic), partition, offset, timestamp };
    const bytes = value?.subarray(0, MAX_DEAD_LETTER_BYTES);
    return this.producer.publish('events.dead', { reason, origin, size: value?.length ?? 0 }, bytes);
  }
}
