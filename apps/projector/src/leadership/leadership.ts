import { setTimeout as sleep } from 'node:timers/promises';
import { ensureTables, LOCKS, tryLock } from '@mlnd/read-model';
import { exitWith, Health, keepTrying, log, messageOf, OperatorError } from '@mlnd/runtime';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import pTimeout from 'p-timeout';
import type { Client } from 'pg';
import { Gauge } from 'prom-client';
import { DataSource, type QueryRunner } from 'typeorm';

const BEAT_MS = 1000;
/** After this much silence Postgres takes the lock from a frozen projector, and a projector gives up on Postgres. */
const SILENCE_MS = 10_000;

const active = new Gauge({
  name: 'mlnd_projector_active',
  help: '1 on the active projector, 0 on a standby',
});

/**
 * Work for the active projector alone, started anew for each term, which it ends by throwing.
 * A thawed projector can go on for a moment beside its successor, so the work must be safe to do twice.
 */
export type Duty = (term: AbortSignal) => Promise<void>;

/** Makes one projector the active one, by an advisory lock. The others stand by. */
@Injectable()
export class Leadership implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #duties: Duty[] = [];
  #term = new AbortController();
  #stopped = false;
  #problem: string | undefined;

  constructor(
    private readonly database: DataSource,
    health: Health,
  ) {
    health.watch('projection', () => this.#problem);
  }

  /** To be called from a provider's constructor. */
  whileActive(duty: Duty): void {
    this.#duties.push(duty);
  }

  onApplicationBootstrap(): void {
    this.#contend().catch(exitWith);
  }

  onModuleDestroy(): void {
    this.#stopped = true;
    this.#term.abort();
  }

  async #contend(): Promise<void> {
    while (!this.#stopped) {
      this.#term = new AbortController();
      await this.#withSession((session) => this.#serve(session, this.#term.signal)).catch(
        (error: unknown) => {
          if (error instanceof OperatorError) throw error;
          if (this.#stopped) return;
          this.#problem = `interrupted (${messageOf(error)})`;
          log.warn({ cause: messageOf(error) }, 'Projection was interrupted; starting again');
        },
      );
      await sleep(BEAT_MS);
      if (!this.#stopped) await keepTrying('use Postgres', () => ensureTables(this.database));
    }
  }

  /** A term lasts no longer than one connection, whose end is what frees the lock. */
  async #withSession(work: (session: QueryRunner) => Promise<void>): Promise<void> {
    const session = this.database.createQueryRunner();
    const connection = (await session.connect()) as Client;
    try {
      await work(session);
    } finally {
      this.#term.abort();
      active.set(0);
      void connection.end();
      await session.release();
    }
  }

  async #serve(session: QueryRunner, term: AbortSignal): Promise<void> {
    const answered = <Answer>(asked: Promise<Answer>) =>
      pTimeout(asked, { milliseconds: SILENCE_MS, message: 'Postgres does not answer' });
    const beat = async () => {
      await sleep(BEAT_MS, undefined, { signal: term });
      this.#problem = undefined;
    };
    const holdLock = async () => {
      for (;;) await beat().then(() => answered(session.query('SELECT')));
    };

    await answered(session.query(`SET idle_session_timeout = ${SILENCE_MS}`));
    while (!(await answered(tryLock(session, LOCKS.activeProjector)))) await beat();
    active.set(1);
    log.info('This projector is now the active one');
    await Promise.all([holdLock(), ...this.#duties.map((duty) => duty(term))]);
  }
}
