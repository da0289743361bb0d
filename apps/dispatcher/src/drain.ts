import { Injectable } from '@nestjs/common';
import { LingeringProducer, PromptProducer, RouterConsumer, SenderConsumer } from './connections.js';
import { HeadStarts } from './sending/head-starts.js';
import { Sender } from './sending/sender.js';
import { FactWriter } from './webhooks/fact-writer.js';

/** Finishes every offset that was taken on, so that the last commit leaves nothing to repeat. */
@Injectable()
export class Drain {
  constructor(
    private readonly router: RouterConsumer,
    private readonly work: SenderConsumer,
    private readonly headStarts: HeadStarts,
    private readonly sender: Sender,
    private readonly facts: FactWriter,
    private readonly prompt: PromptProducer,
    private readonly lingering: LingeringProducer,
  ) {}

  async run(): Promise<void> {
    await Promise.all([this.#handOverRouting(), this.#stopTaking(), this.sender.drain()]);
    await this.facts.flushed();
    await Promise.all([this.prompt.close(), this.lingering.close()]);
  }

  /** At once, so that other dispatchers route these partitions while our slowest request runs out. */
  async #handOverRouting(): Promise<void> {
    await this.router.halt();
    await this.prompt.flushed();
    await this.router.close();
  }

  /** A record that was left unread would have the next owner repeat a delivery that went ahead of it. */
  async #stopTaking(): Promise<void> {
    await Promise.all([this.router.halt(), this.work.halt({ except: 'deliveries' })]);
    await this.headStarts.allMet();
    await this.work.halt();
  }
}
