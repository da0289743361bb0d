import { decodeRecord, type ReadBatch, webhookOfFactKey } from '@mlnd/kafka';
import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { Directory } from './directory.js';

@Controller()
export class FactsController {
  constructor(private readonly directory: Directory) {}

  @EventPattern('webhooks')
  fold(@Payload() { records }: ReadBatch): void {
    for (const record of records) {
      if (record.value) this.directory.apply(decodeRecord<'webhooks'>(record).head, record.key);
      else this.directory.forget(webhookOfFactKey(record.key));
    }
  }
}
