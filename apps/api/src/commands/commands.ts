import { type Command, decide, isCommandOf, type Rejection, type Webhook } from '@mlnd/domain';
import { KafkaClient, Producer } from '@mlnd/kafka';
import { CommandRow, Confirmations } from '@mlnd/read-model';
import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import { RateLimit } from '../access/rate-limit.js';
import { isPostgresOutage } from '../http/postgres-outage.js';
import { notFound, Problem } from '../http/problem.js';
import { type CommandView, type Receipt, receiptOf } from './command.schemas.js';

export const STORE_WITHIN_MS = 4000;
const CONFIRM_WITHIN_MS = 5000;

const STATUS_OF = { not_found: 404, invalid: 400, conflict: 409 } satisfies Record<Rejection['code'], number>;

const refusalOf = ({ code, message, field }: Rejection) => new Problem(STATUS_OF[code], message, { field });

export interface Order<Result> {
  command: Command;
  /** The webhook as the read model has it and, for a create, how many its tenant has. */
  webhook: Webhook | undefined;
  siblings?: number;
  /** The request body of a `send`. */
  payload?: Buffer;
  /** Goes into a 202, since there is no later chance to show it. */
  secret?: string;
  /** How long the dispatcher may work on it before it answers. */
  takesMs?: number;
  /** Makes the answer, once the command is in force and readable. */
  answer(outcome: Pick<CommandRow, 'changed' | 'test'>): Result | Promise<Result>;
}

/** The API's only way to change anything: it asks the webhook's dispatcher, through Kafka. */
@Injectable()
export class Commands implements OnApplicationShutdown {
  readonly #producer: Producer;
  /** Each change stays in the `webhooks` topic for its webhook's life, and every dispatcher reads it at each start. */
  readonly #changes: RateLimit;

  constructor(
    @Inject(SETTINGS) { MLND_TENANT_CHANGE_LIMIT: aDay }: Settings,
    kafka: KafkaClient,
    private readonly confirmations: Confirmations,
    @InjectRepository(CommandRow) private readonly rows: Repository<CommandRow>,
  ) {
    this.#producer = new Producer(kafka, { patienceMs: STORE_WITHIN_MS });
    this.#changes = new RateLimit('changes', aDay, aDay, 'day');
  }

  async send<Result>(order: Order<Result>): Promise<Result | Receipt> {
    const { command, webhook, siblings = 0, payload, secret, takesMs = 0 } = order;
    // The dispatcher has the last word. Deciding here too makes a refusal quick, and keeps it out of the log.
    const decision = decide(command, webhook, siblings);
    if (decision.rejection) throw refusalOf(decision.rejection);
    const changesNothing = decision.facts.length === 0 && command.type !== 'send';
    if (changesNothing) return order.answer({ changed: false, test: null });
    if (command.type !== 'send' && command.type !== 'delete') this.#changes.admit(command.tenantId);

    const deadline = performance.now() + CONFIRM_WITHIN_MS + takesMs;
    await this.#producer.publish('commands', command, payload);
    const row = await this.confirmations.of(command.id, deadline - performance.now());
    if (!row) return receiptOf(command, secret);
    if (row.rejection) throw refusalOf(row.rejection);
    try {
      return await order.answer(row);
    } catch (error) {
      // A 503 would say that nothing happened.
      if (isPostgresOutage(error)) return receiptOf(command, row.changed ? secret : undefined);
      throw error;
    }
  }

  /** For a command whose id comes from an `Idempotency-Key`: one that was answered before is not sent again. */
  async sendOnce<Result>(order: Order<Result>): Promise<Result | Receipt> {
    const row = await this.rows.findOneBy({ id: order.command.id });
    if (row?.rejection) throw refusalOf(row.rejection);
    return row ? order.answer(row) : this.send(order);
  }

  async read(tenantId: string, id: string): Promise<CommandView> {
    const row = await this.rows.findOneBy({ id, tenantId });
    if (row) {
      const { webhookId, rejection, test } = row;
      return { id, status: rejection ? 'rejected' : 'applied', webhookId, rejection, test };
    }
    if (!isCommandOf(tenantId, id)) throw notFound(`command ${id}`);
    return { id, status: 'pending', webhookId: null, rejection: null, test: null };
  }

  onApplicationShutdown(): Promise<void> {
    return this.#producer.close();
  }
}
