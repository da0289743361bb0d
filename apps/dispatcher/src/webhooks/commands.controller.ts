import { type Command, decide, hasSeen, type Rejection } from '@mlnd/domain';
import { type Claim, type ClaimedBatch, decodeRecord, type LogRecord } from '@mlnd/kafka';
import { Keyring } from '@mlnd/runtime';
import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { FactReader, PromptProducer, SenderConsumer } from '../connections.js';
import { Job } from '../sending/job.js';
import { Sender } from '../sending/sender.js';
import { Directory } from './directory.js';
import { FactWriter } from './fact-writer.js';
import { reseal } from './reseal.js';

@Controller()
export class CommandsController {
  constructor(
    private readonly directory: Directory,
    private readonly facts: FactWriter,
    private readonly written: FactReader,
    private readonly sender: Sender,
    private readonly consumer: SenderConsumer,
    private readonly producer: PromptProducer,
    private readonly keyring: Keyring,
  ) {}

  @EventPattern('commands')
  async obey(@Payload() { claim, records }: ClaimedBatch): Promise<void> {
    // The projector writes a recovery's end, and the tenant may have seen it already.
    await this.written.catchUp();
    await this.consumer.lease.whenHeld();
    if (claim.signal.aborted) return;
    for (const record of records) this.#obey(claim, record);
  }

  #obey(claim: Claim, record: LogRecord): void {
    const { head: command, payload } = decodeRecord<'commands'>(record);
    const { webhookId, tenantId } = command;
    const origin = { id: command.id, offset: record.offset };
    const finishAfter = (write: Promise<void>) => void write.then(() => claim.finish(record.offset));

    const webhook = this.directory.get(webhookId);
    // A `send` leaves no fact, so later facts do not show that it was done.
    if (webhook && command.type !== 'send' && hasSeen(webhook, origin)) return claim.finish(record.offset);

    let decision = decide(command, webhook, this.directory.countOf(tenantId));
    if (command.type === 'reseal' && webhook && !decision.rejection) {
      decision = reseal(webhook, command.keyId, this.keyring);
    }
    if (decision.rejection) return finishAfter(this.#answer(command, decision.rejection));

    if (command.type === 'send') {
      const job = new Job(claim, record.offset, command.delivery, payload);
      // A test is answered with the outcome of its attempt.
      if (command.delivery.trigger !== 'test') job.owes(this.#answer(command));
      return this.sender.accept(job);
    }

    const { facts } = decision;
    finishAfter(
      facts.length > 0
        ? this.facts.record({ webhookId, tenantId, at: Date.now(), command: origin, facts })
        : this.#answer(command),
    );
  }

  #answer({ id, webhookId, tenantId }: Command, rejection?: Rejection): Promise<void> {
    const result = {
      kind: 'commandResult',
      commandId: id,
      webhookId,
      tenantId,
      at: Date.now(),
      rejection,
    } as const;
    return this.producer.publish('attempts', result);
  }
}
