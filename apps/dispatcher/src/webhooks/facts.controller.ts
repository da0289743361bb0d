import { decodeFact, type ReadBatch } from '@mlnd/kafka';
import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { Directory } from './directory.js';

@Controller()
export class FactsController {
  constructor(private readonly directory: Directory) {}

  @EventPattern('webhooks')
  fold(@Payload() { records }: ReadBatch): void {
    for (const record of records) {
      const { webhookId, change } = decodeFact(record);
      if (change) this.directory.apply(change);
      else this.directory.forget(webhookId);
    }
  }
}
