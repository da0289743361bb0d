import { setImmediate as nextTurn } from 'node:timers/promises';
import { exitWith } from '@mlnd/runtime';
import type { LogRecord } from '../records.js';
import type { TopicPartition } from '../topics.js';

/** A stretch of one partition, with no gap since the last. It is empty if it held only markers or aborted records. */
export interface Slice extends TopicPartition {
  records: LogRecord[];
  /** The offset at which the next slice starts. */
  end: number;
  /** Whether the partition ended there when it was fetched. */
  isLatest: boolean;
}

const RECORD_OVERHEAD_BYTES = 150;

/**
 * Stands between fetching and a handler, which may therefore wait as long as it likes: kafkajs neither fetches
 * nor sends heartbeats while one of its own handlers runs. A full inbox pauses its partitions.
 */
export class Inbox {
  onPressureChange = () => {};
  #slices: Slice[] = [];
  #bytes = 0;
  #closed = false;
  #hasLatest = false;
  #working: Promise<void> | undefined;

  /** `handle` gets all that has gathered, one call at a time. If it throws, the process ends. */
  constructor(
    private readonly limitBytes: number,
    private readonly handle: (slices: Slice[]) => Promise<void>,
  ) {}

  get isFull(): boolean {
    return this.#closed || this.#bytes >= this.limitBytes;
  }

  /** Whether the handler is done with all that the partition held at the last fetch. False until one has brought any. */
  get isCaughtUp(): boolean {
    return this.#hasLatest && !this.#working;
  }

  put(slice: Slice): void {
    this.#hasLatest = slice.isLatest;
    this.#slices.push(slice);
    for (const { value } of slice.records) this.#bytes += (value?.length ?? 0) + RECORD_OVERHEAD_BYTES;
    if (this.isFull) this.onPressureChange();
    this.#working ??= this.#work().catch(exitWith);
  }

  /** Hands out no more, and resolves once the handler has returned. */
  async close(): Promise<void> {
    this.#closed = true;
    this.onPressureChange();
    await this.#working;
  }

  async #work(): Promise<void> {
    // Lets the rest of the same fetch arrive.
    await nextTurn();
    while (this.#slices.length > 0 && !this.#closed) {
      const wasFull = this.isFull;
      this.#bytes = 0;
      if (wasFull) this.onPressureChange();
      await this.handle(this.#slices.splice(0));
    }
    this.#working = undefined;
  }
}

export const recordsIn = (slices: Slice[]) =>
  ([] as LogRecord[]).concat(...slices.map(({ records }) => records));
