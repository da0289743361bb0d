import {
  type Attempt,
  type AttemptResult,
  type CommandResult,
  type Delivery,
  isProbe,
  newPublicId,
  nextStep,
  type TestOutcome,
  type Webhook,
} from '@mlnd/domain';
import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import { LingeringProducer, SenderConsumer } from '../connections.js';
import { attemptSeconds, attemptsMade } from '../metrics.js';
import { FactWriter } from '../webhooks/fact-writer.js';
import { Probes } from '../webhooks/probes.js';
import { Caller } from './caller.js';
import { Faults } from './faults.js';
import type { Job } from './job.js';
import { Twins } from './twins.js';

type Row = Omit<Attempt, keyof Delivery | 'kind'>;

export interface Made {
  /** Absent if the endpoint was not reached for a reason of ours. */
  result?: AttemptResult;
  /** Absent if the delivery is over. */
  next?: Pick<Job, 'delivery' | 'dueAt'> | undefined;
}

/** Makes one attempt, and writes all that follows from it: the row, the count, the answer to a test. */
@Injectable()
export class Attempts {
  readonly #twins = new Twins();

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly caller: Caller,
    private readonly facts: FactWriter,
    private readonly probes: Probes,
    private readonly faults: Faults,
    private readonly consumer: SenderConsumer,
    private readonly producer: LingeringProducer,
  ) {}

  async make(job: Job, webhook: Webhook): Promise<Made> {
    const { delivery, claim } = job;
    const { lease } = this.consumer;
    if (!this.#twins.admit(job)) return {};

    const startedAt = performance.now();
    let result: AttemptResult;
    try {
      result = await this.caller.call(webhook, job, () => lease.isHeld && !claim.revoked);
    } catch (error) {
      this.#twins.forget(job);
      const waitMs = lease.isHeld && !claim.revoked ? this.faults.report(error, webhook.id) : 0;
      return { next: { delivery, dueAt: Date.now() + waitMs } };
    }

    const endedAt = Date.now();
    const step = nextStep(result, delivery, this.settings.MLND_RETRY_SCHEDULE);
    const row: Row = {
      publicId: newPublicId(endedAt),
      outcome: step.outcome,
      statusCode: result.statusCode,
      responseTimeMs: Math.round(performance.now() - startedAt),
      errorMessage: result.errorMessage,
      nextAttemptAt: step.outcome === 'retrying' ? endedAt + step.waitMs : null,
      hops: result.hops.length > 0 ? result.hops : undefined,
      testBody: delivery.trigger === 'test' ? job.body.toString() : undefined,
    };
    attemptSeconds.observe(row.responseTimeMs / 1000);
    this.#write(job, row, result.excerpt);

    if (isProbe(delivery)) {
      if (row.outcome === 'delivered') job.owes(this.probes.gotThrough(webhook, delivery));
    } else if (delivery.trigger === 'test') this.#answerTest(job, webhook, { test: testOutcomeOf(row) });
    else {
      // Only the owner counts, and during a rebalance it is not known who that is.
      if (!lease.isHeld) await lease.whenHeld();
      const write = claim.revoked ? undefined : this.facts.count(webhook.id, webhook.activation, result);
      if (write) job.owes(write);
    }

    if (row.nextAttemptAt === null) return { result };
    const next = { ...delivery, attemptNumber: delivery.attemptNumber + 1 };
    return { result, next: { delivery: next, dueAt: row.nextAttemptAt } };
  }

  /** Ends a delivery that came due while its webhook was not active. */
  skip(job: Job, { status }: Webhook): void {
    if (!this.#twins.admit(job)) return;
    this.#write(job, {
      publicId: newPublicId(Date.now()),
      outcome: 'not_sent',
      statusCode: null,
      responseTimeMs: 0,
      errorMessage: `Not sent: the webhook was ${status.kind}`,
      nextAttemptAt: null,
    });
  }

  /** A deleted webhook gets no row, but whoever asked for a test still gets an answer. */
  abandon(job: Job, webhook: Webhook): void {
    if (job.delivery.trigger !== 'test' || isProbe(job.delivery)) return;
    this.#answerTest(job, webhook, { rejection: { code: 'not_found', message: 'The webhook was deleted' } });
  }

  #write(job: Job, row: Row, excerpt?: Buffer): void {
    attemptsMade.inc({ outcome: row.outcome });
    job.owes(
      this.producer.publish(
        'attempts',
        Object.assign(row, job.delivery, { kind: 'attempt' } as const),
        excerpt,
      ),
    );
  }

  /** Behind the test's row in the same partition, so whoever sees the answer also finds the row. */
  #answerTest(job: Job, { id, tenantId }: Webhook, answer: Pick<CommandResult, 'test' | 'rejection'>): void {
    const result = { commandId: job.delivery.ladder, webhookId: id, tenantId, at: Date.now(), ...answer };
    job.owes(this.producer.publish('attempts', { kind: 'commandResult', ...result }));
  }
}

const testOutcomeOf = ({ outcome, statusCode, responseTimeMs, errorMessage }: Row): TestOutcome => ({
  success: outcome === 'delivered',
  statusCode,
  responseTimeMs,
  errorMessage,
});
