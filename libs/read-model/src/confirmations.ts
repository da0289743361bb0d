import { setTimeout as sleep } from 'node:timers/promises';
import { log, messageOf } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import pTimeout from 'p-timeout';
import { Any, type Repository } from 'typeorm';
import { CommandRow } from './entities/command-row.js';

const SHORTEST_PAUSE_MS = 3;
const LONGEST_PAUSE_MS = 50;
/** Asking after a tenth of the newest command's age delays its answer by a tenth at most. */
const PAUSE_PER_AGE = 0.1;

/** Waits for the rows of commands. One query at a time serves all who wait, and none runs while nobody does. */
@Injectable()
export class Confirmations {
  readonly #waiting = new Map<string, Set<(row: CommandRow) => void>>();
  #newestAt = 0;
  #polling = false;

  constructor(@InjectRepository(CommandRow) private readonly rows: Repository<CommandRow>) {}

  /** Gives nothing if the row is not there in time, or Postgres is not. */
  async of(commandId: string, withinMs: number): Promise<CommandRow | undefined> {
    const waiters = this.#waiting.get(commandId) ?? new Set();
    let confirm!: (row: CommandRow) => void;
    const confirmed = new Promise<CommandRow>((resolve) => waiters.add((confirm = resolve)));
    this.#waiting.set(commandId, waiters);
    this.#newestAt = performance.now();
    if (!this.#polling) void this.#poll();

    const row = await pTimeout(confirmed, { milliseconds: Math.max(1, withinMs), fallback: () => undefined });
    waiters.delete(confirm);
    if (waiters.size === 0) this.#waiting.delete(commandId);
    return row;
  }

  async #poll(): Promise<void> {
    this.#polling = true;
    for (;;) {
      const pauseMs = (performance.now() - this.#newestAt) * PAUSE_PER_AGE;
      await sleep(Math.min(Math.max(SHORTEST_PAUSE_MS, pauseMs), LONGEST_PAUSE_MS));
      if (this.#waiting.size === 0) break;
      try {
        const rows = await this.rows.findBy({ id: Any([...this.#waiting.keys()]) });
        for (const row of rows) this.#waiting.get(row.id)?.forEach((confirm) => confirm(row));
      } catch (error) {
        log.debug({ cause: messageOf(error) }, 'Cannot look for confirmations; still trying');
      }
    }
    this.#polling = false;
  }
}
