import { setTimeout as sleep } from 'node:timers/promises';
import { type TierTopic } from '@mlnd/domain';
import { type ClaimedBatch, decodeRecord, type LogRecord, TIER_TOPICS } from '@mlnd/kafka';
import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { FactReader } from '../connections.js';
import { Directory } from '../webhooks/directory.js';
import { HeadStarts } from './head-starts.js';
import { Job } from './job.js';
import { Sender } from './sender.js';

/** How many records one partition hands the sender before the others have their turn. */
const RECORDS_PER_TURN = 64;
/** Putting off is cheap, and has to keep up with routing: other tenants' deliveries are behind in the partition. */
const PUT_OFF_PER_TURN = 16 * RECORDS_PER_TURN;

type Unpack = (record: LogRecord) => { job: Job; releaseAt?: number } | undefined;

/** Hands deliveries to the sender, no sooner than their release and no faster than it can start them. */
@Controller()
export class DeliveriesController {
  constructor(
    private readonly sender: Sender,
    private readonly headStarts: HeadStarts,
    private readonly directory: Directory,
    private readonly facts: FactReader,
  ) {}

  @EventPattern('deliveries')
  takeNew(@Payload() batch: ClaimedBatch): Promise<void> {
    return this.#take(batch, (record) => {
      const { head, payload } = decodeRecord<'deliveries'>(record);
      if (this.headStarts.meet(batch.claim, record.offset, head)) return undefined;
      return { job: new Job(batch.claim, record.offset, head, payload) };
    });
  }

  @EventPattern(TIER_TOPICS)
  takeWaiting(@Payload() batch: ClaimedBatch): Promise<void> {
    return this.#take(batch, (record) => {
      const { head, payload } = decodeRecord<TierTopic>(record);
      const job = new Job(batch.claim, record.offset, head.delivery, payload);
      job.dueAt = head.dueAt;
      job.ticket = head.ticket;
      return { job, releaseAt: head.releaseAt };
    });
  }

  /** While this waits, the partition's inbox fills and pauses it: all that waits behind stays on Kafka's disk. */
  async #take({ claim: { signal }, records }: ClaimedBatch, unpack: Unpack): Promise<void> {
    let caughtUp = false;
    for (const [index, record] of records.entries()) {
      const { job, releaseAt = 0 } = unpack(record) ?? {};
      if (!job) continue;
      // An abort ends the sleep, and is seen below.
      while (releaseAt > Date.now() && !signal.aborted)
        await sleep(releaseAt - Date.now(), null, { signal }).catch(() => {});
      if (!caughtUp && !this.directory.get(job.delivery.webhookId)) {
        // Its creation may have been written by the last owner, after we took over.
        await this.facts.catchUp();
        caughtUp = true;
      }
      if (signal.aborted) return;

      this.sender.accept(job);
      if ((index + 1) % (this.sender.isBusy ? RECORDS_PER_TURN : PUT_OFF_PER_TURN) === 0)
        await this.sender.room();
    }
    await this.sender.room();
  }
}
