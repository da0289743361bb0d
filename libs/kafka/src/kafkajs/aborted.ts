import { readRecords, type RecordBatch } from './read-batches.js';

export interface AbortedTransaction {
  producerId: bigint;
  firstOffset: number;
}

const ABORT = 0;

/**
 * The batches that are neither markers nor part of an aborted transaction. kafkajs's own filter
 * leaks when a fetch starts inside two aborted transactions, when the broker does not list them by
 * first offset, and after a record whose key looks like a marker's.
 */
export function committedBatches(batches: RecordBatch[], aborted: AbortedTransaction[]): RecordBatch[] {
  const ahead = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<bigint>();

  return batches.filter((batch) => {
    if (batch.transactionOf === undefined) return !batch.isControl;
    for (let next; (next = ahead.at(-1)) && next.firstOffset <= batch.lastOffset; ahead.pop()) {
      aborting.add(next.producerId);
    }
    if (isAbortMarker(batch)) aborting.delete(batch.transactionOf);
    return !batch.isControl && !aborting.has(batch.transactionOf);
  });
}

/** A marker's key is a version and a type, two bytes each. */
function isAbortMarker(batch: RecordBatch): boolean {
  return batch.isControl && readRecords(batch)[0]?.key?.readInt16BE(2) === ABORT;
}
