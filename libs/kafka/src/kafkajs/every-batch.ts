import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Batch } from 'kafkajs';
import { prototypeOf } from './internals.js';

interface ConsumerGroup {
  fetch: (this: ConsumerGroup, nodeId: number) => Promise<(Batch & { rawMessages: unknown[] })[]>;
}

interface Runner {
  running: boolean;
  eachBatch?: unknown;
  handleBatch: (this: Runner, batch: Batch) => Promise<void>;
  processEachBatch(batch: Batch): Promise<void>;
}

/**
 * Calls `eachBatch` exactly when the position moves. kafkajs skips it for a batch of only markers or
 * aborted records, so whoever commits by hand would never get past them.
 */
export function handleEveryBatch(): void {
  const group = prototypeOf<ConsumerGroup>('consumer/consumerGroup');
  const { fetch } = group;
  group.fetch = async function (nodeId) {
    // Someone is waiting for the last fetch to be handled, and no one for this to be sent.
    await nextTurn();
    // The runner sends its heartbeat itself after a fetch that yields no batch.
    return (await fetch.call(this, nodeId)).filter((batch) => batch.rawMessages.length > 0);
  };

  const runner = prototypeOf<Runner>('consumer/runner');
  const { handleBatch } = runner;
  runner.handleBatch = async function (batch) {
    if (this.running && this.eachBatch && batch.isEmpty()) await this.processEachBatch(batch);
    await handleBatch.call(this, batch);
  };
}
