import { prototypeOf } from './internals.js';

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

/** Stops the 1 ms timer that kafkajs re-arms for ever on each connection, though no request waits. */
export function quietIdleTimers(): void {
  const queue = prototypeOf<RequestQueue>('network/requestQueue');
  const { scheduleCheckPendingRequests } = queue;
  queue.scheduleCheckPendingRequests = function () {
    // A request that meets a throttle joins `pending` and calls this again.
    if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
  };
}
