import { GroupConsumer, KafkaClient, partitionOfWebhook, Producer, TopicReader } from '@mlnd/kafka';
import { Health } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';

/** For what someone is waiting on: deliveries, facts and the answers to commands. */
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
  readonly #partitions: number;

  constructor(kafka: KafkaClient, facts: FactReader, health: Health) {
    super(kafka, {
      group: 'sender',
      fetch: { maxBytesPerPartition: 512 * 1024 },
      beforeClaim: () => facts.catchUp(),
    });
    health.watch('sender', () => this.problem());
    this.#partitions = kafka.partitionsOf('commands').length;
  }

  /** Whether this dispatcher is the webhook's owner, and not about to stop. */
  owns(webhookId: string): boolean {
    const partition = partitionOfWebhook(webhookId, this.#partitions);
    return this.claimOn({ topic: 'commands', partition })?.signal.aborted === false;
  }
}
