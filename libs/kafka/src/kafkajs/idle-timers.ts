import { prototypeOf } from './internals.js';

interface RequestQueue {
  pending: unknown[];
  inflight: Map<number, { sentAt: number; requestTimeout: number; timeoutRequest(): void }>;
  requestTimeoutIntervalId: NodeJS.Timeout;
  isConnected(): boolean;
  destroy(): void;
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
  scheduleRequestTimeoutCheck: (this: RequestQueue) => void;
}

// A time-out of many seconds may be noticed this much later.
const TIMEOUT_CHECK_MS = 1000;

/**
 * Lets an idle process sleep. On each connection kafkajs looks for queued requests every millisecond,
 * though there are none, and for overdue ones ten times a second.
 */
export function quietIdleTimers(): void {
  const queue = prototypeOf<RequestQueue>('network/requestQueue');
  const { scheduleCheckPendingRequests } = queue;

  queue.scheduleCheckPendingRequests = function () {
    // A request that meets a throttle joins `pending` and calls this again.
    if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
  };

  queue.scheduleRequestTimeoutCheck = function () {
    this.destroy();
    this.requestTimeoutIntervalId = setInterval(() => {
      for (const request of this.inflight.values()) {
        if (Date.now() - request.sentAt > request.requestTimeout) request.timeoutRequest();
      }
      if (!this.isConnected()) this.destroy();
    }, TIMEOUT_CHECK_MS);
  };
}
