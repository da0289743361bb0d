import { setTimeout as sleep } from 'node:timers/promises';
import { log, messageOf, type Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { Leadership } from '../leadership/leadership.js';
import { Outlet } from './outlet.js';
import { RecoveryRun } from './recovery-run.js';
import { type Running, Stored } from './stored.js';

const LOOK_EVERY_MS = 500;

const running = new Gauge({ name: 'mlnd_recoveries_running', help: 'Recoveries that this projector runs' });

/** Keeps one run going for each recovery that the tables show as running. */
@Injectable()
export class Recoveries {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly stored: Stored,
    private readonly outlet: Outlet,
    leadership: Leadership,
  ) {
    leadership.whileActive((term) => this.#supervise(term));
  }

  async #supervise(term: AbortSignal): Promise<never> {
    const runs = new Map<string, AbortController>();
    const keepOnly = (wanted: Running[]) => {
      const ids = new Set(wanted.map(({ id }) => id));
      for (const [id, run] of runs) if (!ids.has(id) && runs.delete(id)) run.abort();
      for (const recovery of wanted) if (!runs.has(recovery.id)) this.#start(recovery, runs);
      running.set(runs.size);
    };
    try {
      for (;;) {
        await sleep(LOOK_EVERY_MS, undefined, { signal: term });
        keepOnly(await this.stored.running());
      }
    } finally {
      keepOnly([]);
    }
  }

  #start(recovery: Running, runs: Map<string, AbortController>): void {
    const run = new AbortController();
    runs.set(recovery.id, run);
    const share = () => this.settings.MLND_RECOVERY_RATE / runs.size;
    new RecoveryRun(recovery, this.stored, this.outlet, run.signal, share)
      .finish()
      .catch((error: unknown) => {
        if (run.signal.aborted) return;
        log.warn({ ...recovery, cause: messageOf(error) }, 'A recovery was interrupted; taking it up again');
        runs.delete(recovery.id);
      });
  }
}
