import { setTimeout as sleep } from 'node:timers/promises';
import { log, messageOf, type Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import { DataSource } from 'typeorm';
import { Leadership } from '../leadership/leadership.js';
import { EXPIRING, type Expiring, sweep } from './sweep.js';

const SWEEP_EVERY_MS = 5 * 60_000;

const expired = new Counter({
  name: 'mlnd_projector_rows_expired_total',
  help: 'Rows deleted for being older than the retention',
  labelNames: ['table'],
});

/** Deletes what is older than `MLND_RETENTION`. Autovacuum then hands the space to new rows. */
@Injectable()
export class Retention {
  constructor(
    private readonly database: DataSource,
    @Inject(SETTINGS) private readonly settings: Settings,
    leadership: Leadership,
  ) {
    leadership.whileActive((term) => this.#run(term));
  }

  async #run(signal: AbortSignal): Promise<never> {
    for (;;) {
      const keptSince = Date.now() - this.settings.MLND_RETENTION;
      for (const expiring of EXPIRING) {
        // Never a reason to stop projecting: the next sweep takes what this one left.
        await this.#expire(expiring, keptSince, signal).catch((error: unknown) => {
          signal.throwIfAborted();
          log.warn({ table: expiring.table, cause: messageOf(error) }, 'Could not delete expired rows');
        });
      }
      await sleep(SWEEP_EVERY_MS, undefined, { signal });
    }
  }

  /** Rests after each step for as long as it took, so that a backlog takes at most half of one connection's time. */
  async #expire(expiring: Expiring, keptSince: number, signal: AbortSignal): Promise<void> {
    let startedAt = performance.now();
    for await (const deleted of sweep(this.database, expiring, keptSince)) {
      expired.inc({ table: expiring.table }, deleted);
      await sleep(performance.now() - startedAt, undefined, { signal });
      startedAt = performance.now();
    }
  }
}
