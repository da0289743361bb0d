import {
  AUTOMATIC_REFUSAL_LIMIT,
  availableTypes,
  type Delivery,
  newCommandId,
  newRecoveryId,
  nextProbeAt,
  probeLadderOf,
  readTestEvent,
  testDeliveryOf,
  type Webhook,
} from '@mlnd/domain';
import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import { PromptProducer, SenderConsumer } from '../connections.js';
import { Directory } from './directory.js';

const TICK_MS = 250;
/** A test takes no lane, so when thousands were paused together, their probes are spread out here. */
const PROBES_PER_TICK = 25;
/** A new owner makes up for a probe that fell due this recently. At worst it is sent twice. */
const HAND_OVER_MS = 60_000;

/** Sends test events to the paused webhooks that have `autoResume`, and resumes those that answer. */
@Injectable()
export class Probes {
  /** By pause: a webhook's `status` is the same object for as long as one lasts. */
  readonly #next = new WeakMap<Webhook['status'], { from: number; dueAt: number }>();

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly directory: Directory,
    private readonly consumer: SenderConsumer,
    private readonly producer: PromptProducer,
  ) {}

  start(): void {
    setInterval(() => this.#tick(Date.now()), TICK_MS).unref();
  }

  /** As a command, so that it is decided in its turn among the tenant's own. */
  gotThrough({ id: webhookId, tenantId }: Webhook, { ladder }: Delivery): Promise<void> {
    const recovery = { id: newRecoveryId(), refusalLimit: AUTOMATIC_REFUSAL_LIMIT };
    const intent = { type: 'resume', recovery, afterProbe: ladder } as const;
    return this.producer.publish('commands', { ...intent, id: newCommandId(), webhookId, tenantId });
  }

  #tick(now: number): void {
    if (!this.consumer.lease.isHeld) return;
    let sent = 0;
    for (const webhook of this.directory.probed.values()) {
      if (!this.consumer.owns(webhook.id)) continue;
      // A change during the pause starts the schedule over: it switched `autoResume` on, or may be the cure.
      const { status, updatedAt: from } = webhook;
      const dueAfter = (time: number) => nextProbeAt(from, time, this.settings.MLND_RETRY_SCHEDULE);
      let next = this.#next.get(status);
      if (next?.from !== from) this.#next.set(status, (next = { from, dueAt: dueAfter(now - HAND_OVER_MS) }));
      if (next.dueAt > now) continue;

      this.#send(webhook, now);
      next.dueAt = dueAfter(now);
      if (++sent === PROBES_PER_TICK) return;
    }
  }

  #send(webhook: Webhook, now: number): void {
    const reading = readTestEvent(webhook, {}, availableTypes(this.settings.MLND_ENABLE_EVENT_TYPES), now);
    if (reading.kind !== 'event') return;
    const { delivery, body } = testDeliveryOf(webhook.id, reading.event);
    void this.producer.publish('deliveries', { ...delivery, ladder: probeLadderOf(webhook) }, body);
  }
}
