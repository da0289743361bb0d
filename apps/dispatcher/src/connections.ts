import {
  type Claim,
  type Topic,
  GroupConsumer,
  KafkaClient,
  partitionOfWebhook,
  Producer,
  type TopicPartition,
  TopicReader,
} from '@mlnd/kafka';
import { Health } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';

/** For what someone is waiting on: facts and the answers to commands. */
@Injectable()
export class PromptProducer extends Producer {
  constructor(kafka: KafkaClient) {
    super(kafka);
  }
}

/** For history and retries, where 50 ms is never noticed and makes far larger batches. */
@Injectable()
export class LingeringProducer extends Producer {
  constructor(kafka: KafkaClient) {
    super(kafka, { lingerMs: 50 });
  }
}

/** For deliveries. It lingers only over those that had a head start. */
@Injectable()
export class RouterProducer extends Producer {
  constructor(kafka: KafkaClient) {
    super(kafka, { lingerMs: 50 });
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

  /** Whether this dispatcher decides every change itself, and so knows of each before anyone else does. */
  get ownsAll(): boolean {
    return this.lease.isHeld && this.#partitions.every((place) => this.#live(place));
  }

  #live(place: TopicPartition): Claim | undefined {
    const claim = this.claimOn(place);
    return claim?.signal.aborted ? undefined : claim;
  }
}
