import { setTimeout as sleep } from 'node:timers/promises';
import { type AttemptResult, type Change, countAttempt, noticeOf } from '@mlnd/domain';
import { factKeyOf } from '@mlnd/kafka';
import { log } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';
import { PromptProducer } from '../connections.js';
import { webhooksPaused } from '../metrics.js';
import { Directory } from './directory.js';

/** Counts are written at about this rate at most: at once when few change, twice a second when many do. */
const MS_PER_COUNT = 5;
const LONGEST_COUNT_DELAY_MS = 500;

/** Applies the owner's decisions to memory at once, so that they are in force, and then writes them. */
@Injectable()
export class FactWriter {
  /** The latest count of each webhook that is not written yet. */
  readonly #counts = new Map<string, Change>();
  #countsWritten: Promise<void> | undefined;
  #nextCountsAt = 0;

  constructor(
    private readonly directory: Directory,
    private readonly producer: PromptProducer,
  ) {}

  record(change: Change): Promise<void> {
    const { webhookId } = change;
    const before = this.directory.get(webhookId);
    this.directory.apply(change);

    const count = this.#counts.get(webhookId);
    if (count && this.#counts.delete(webhookId)) void this.#write(count);
    const notice = noticeOf(before, this.directory.get(webhookId));
    if (notice) void this.producer.publish('notifications', notice, undefined, webhookId);
    return this.#write(change);
  }

  /** Counts an attempt that began in the activation `startedIn`. Returns the write, if it changed anything. */
  count(webhookId: string, startedIn: number, result: AttemptResult): Promise<void> | undefined {
    const webhook = this.directory.get(webhookId);
    const fact = webhook && countAttempt(webhook, startedIn, result);
    if (!fact) return undefined;

    const change = { webhookId, tenantId: webhook.tenantId, at: Date.now(), facts: [fact] };
    if (fact.type === 'paused') {
      webhooksPaused.inc();
      log.info({ webhookId, tenantId: webhook.tenantId, reason: fact.reason }, 'Paused a webhook');
      return this.record(change);
    }
    this.directory.apply(change);
    this.#counts.set(webhookId, change);
    return (this.#countsWritten ??= this.#writeCounts());
  }

  /** Resolves once no count is held back from the producer. */
  async flushed(): Promise<void> {
    await this.#countsWritten;
  }

  async #writeCounts(): Promise<void> {
    await sleep(Math.max(0, this.#nextCountsAt - performance.now()));
    const writes = Array.from(this.#counts.values(), (change) => this.#write(change));
    this.#counts.clear();
    this.#countsWritten = undefined;
    this.#nextCountsAt = performance.now() + Math.min(writes.length * MS_PER_COUNT, LONGEST_COUNT_DELAY_MS);
    await writes.at(-1);
  }

  #write(change: Change): Promise<void> {
    return this.producer.publish('webhooks', change, undefined, factKeyOf(change));
  }
}
