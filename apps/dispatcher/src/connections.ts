import {
  type Claim,
  GroupConsumer,
  KafkaClient,
  partitionOfWebhook,
  Producer,
  type Topic,
  type TopicPartition,
  TopicReader,
} from '@mlnd/kafka';
import { Health } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';

/** It is never noticed, and makes far larger batches. */
const LINGER_MS = 50;

/** For facts, the answers to commands, and deliveries: in one order, so no delivery is stored before its webhook. */
@Injectable()
export class PromptProducer extends Producer {
  constructor(kafka: KafkaClient) {
    super(kafka, { lingerMs: LINGER_MS });
  }

  override publish: Producer['publish'] = (...record) => {
    const write = super.publish(...record);
    this.hurry();
    return write;
  };

  /** For a record that no one is waiting on. */
  publishAtLeisure: Producer['publish'] = (...record) => super.publish(...record);
}

/** For history and retries. */
@Injectable()
export class LingeringProducer extends Producer {
  constructor(kafka: KafkaClient) {
    super(kafka, { lingerMs: LINGER_MS });
  }
}

@Injectable()
export class FactReader extends TopicReader {
  constructor(kafka: KafkaClient, health: Health) {
    super(kafka, ['webhooks']);
    health.watch('webhooks', () => this.problem());
    this.readFrom([]);
  }
}

@Injectable()
export class RouterConsumer extends GroupConsumer {
  constructor(kafka: KafkaClient, health: Health) {
    super(kafka, { group: 'router', fetch: { maxBytesPerPartition: 256 * 1024 } });
    health.watch('router', () => this.problem());
  }
}

@Injectable()
export class SenderConsumer extends GroupConsumer {
  readonly #partitions: TopicPartition[];

  constructor(kafka: KafkaClient, facts: FactReader, health: Health) {
    super(kafka, {
      group: 'sender',
      fetch: { maxBytesPerPartition: 512 * 1024 },
      beforeClaim: () => facts.catchUp(),
    });
    health.watch('sender', () => this.problem());
    this.#partitions = kafka.partitionsOf('commands');
  }

  /** The webhook's partition, if this dispatcher is its owner and not about to stop. */
  claimFor(topic: Topic, webhookId: string): Claim | undefined {
    return this.#live({ topic, partition: partitionOfWebhook(webhookId, this.#partitions.length) });
  }

  owns(webhookId: string): boolean {
    return this.claimFor('commands', webhookId) !== undefined;
  }

  /** Whether this dispatcher decides every change to every webhook itself. */
  get ownsAll(): boolean {
    return this.lease.isHeld && this.#partitions.every((place) => this.#live(place));
  }

  #live(place: TopicPartition): Claim | undefined {
    const claim = this.claimOn(place);
    return claim?.signal.aborted ? undefined : claim;
  }
}
