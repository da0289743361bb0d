import { setTimeout as sleep } from 'node:timers/promises';
import { followTopic, KafkaClient, webhookOfFactKey } from '@mlnd/kafka';
import { exitWith, type Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import { PromptProducer, SenderConsumer } from '../connections.js';
import { Directory } from './directory.js';

const SWEEP_EVERY_MS = 3_600_000;

/** Has Kafka forget a deleted webhook, sealed secrets and all, once its history has expired. */
@Injectable()
export class Tombstones {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly kafka: KafkaClient,
    private readonly directory: Directory,
    private readonly consumer: SenderConsumer,
    private readonly producer: PromptProducer,
  ) {}

  start(): void {
    this.#keepSweeping().catch(exitWith);
  }

  async #keepSweeping(): Promise<never> {
    for (;;) {
      const keys = await this.#keysOf(this.#expired());
      // Asked again, since a partition may have moved during the reading. All of a webhook's go in one turn, oldest
      // first: after the first it is forgotten, and no later sweep would finish the work.
      for (const id of this.#expired()) {
        for (const key of keys.get(id) ?? []) void this.producer.publishTombstone(id, key);
      }
      await sleep(SWEEP_EVERY_MS, undefined, { ref: false });
    }
  }

  #expired(): string[] {
    const ids = this.directory.idsDeletedBefore(Date.now() - this.settings.MLND_RETENTION);
    return ids.filter((id) => this.consumer.owns(id));
  }

  /** Reads the topic again. To remember every webhook's keys, memory would have to grow with each change. */
  async #keysOf(webhookIds: string[]): Promise<Map<string, Set<string>>> {
    const keys = new Map(webhookIds.map((id) => [id, new Set<string>()]));
    if (keys.size === 0) return keys;
    const reader = await followTopic(this.kafka, 'webhooks', ({ key }) => {
      if (key) keys.get(webhookOfFactKey(key))?.add(key);
    });
    await reader.catchUp();
    await reader.close();
    return keys;
  }
}
