import { type Command, decide, type Decision, hasSeen, type Rejection, type Webhook } from '@mlnd/domain';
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

/** Decides the commands of the webhooks that this dispatcher owns, in the order of their partition. */
@Controller()
export class CommandsController {
  constructor(
    private readonly directory: Directory,
    private readonly factReader: FactReader,
    private readonly factWriter: FactWriter,
    private readonly sender: Sender,
    private readonly consumer: SenderConsumer,
    private readonly producer: PromptProducer,
    private readonly keyring: Keyring,
  ) {}

  @EventPattern('commands')
  async obey(@Payload() { claim, records }: ClaimedBatch): Promise<void> {
    // The projector writes a recovery's end, and the tenant may have seen it already.
    await this.factReader.catchUp();
    await this.consumer.lease.whenHeld();
    if (claim.signal.aborted) return;
    for (const record of records) this.#obey(claim, record);
  }

  #obey(claim: Claim, record: LogRecord): void {
    const { head: command, payload } = decodeRecord<'commands'>(record);
    const { id, webhookId, tenantId } = command;
    const logged = { id, offset: record.offset, at: record.timestamp };
    const finishAfter = (write: Promise<void>) => void write.then(() => claim.finish(record.offset));

    const webhook = this.directory.get(webhookId);
    // A `send` leaves no fact, so later facts do not show that it was done.
    if (webhook && command.type !== 'send' && hasSeen(webhook, logged)) return claim.finish(record.offset);

    const decision = this.#decide(command, webhook);
    if (decision.rejection) return finishAfter(this.#answer(command, decision.rejection));

    if (command.type === 'send') {
      const job = new Job(claim, record.offset, command.delivery, payload);
      // A test is answered with the outcome of its attempt.
      if (command.delivery.trigger !== 'test') job.owes(this.#answer(command));
      return this.sender.accept(job);
    }

    // Even with no facts, so that the command is not answered before those that it relied on can be read.
    const { facts } = decision;
    finishAfter(this.factWriter.record({ webhookId, tenantId, at: Date.now(), command: logged, facts }));
  }

  #decide(command: Command, webhook: Webhook | undefined): Decision {
    const decision = decide(command, webhook, this.directory.countOf(command.tenantId));
    const needsKeys = command.type === 'reseal' && webhook && !decision.rejection;
    return needsKeys ? reseal(webhook, command.keyId, this.keyring) : decision;
  }

  #answer({ id: commandId, webhookId, tenantId }: Command, rejection?: Rejection): Promise<void> {
    const result = { commandId, webhookId, tenantId, at: Date.now(), rejection };
    return this.producer.publish('attempts', { kind: 'commandResult', ...result });
  }
}
