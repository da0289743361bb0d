import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import { PromptProducer, SenderConsumer } from '../connections.js';
import { Directory } from './directory.js';

/** Has Kafka forget a deleted webhook, sealed secrets and all, once its history has expired. */
@Injectable()
export class Tombstones {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly directory: Directory,
    private readonly consumer: SenderConsumer,
    private readonly producer: PromptProducer,
  ) {}

  /** Sweeps now, and then hourly. */
  start(): void {
    this.#sweep();
    setInterval(() => this.#sweep(), 3_600_000).unref();
  }

  #sweep(): void {
    for (const { webhook, keys } of this.directory.deletedBefore(Date.now() - this.settings.MLND_RETENTION)) {
      if (!this.consumer.owns(webhook.id)) continue;
      for (const key of keys) void this.producer.publishTombstone(webhook.id, key);
    }
  }
}
