import { beforeEach, expect, it, vi } from 'vitest';
import { quietIdleTimers } from './idle-timers.js';
import { internal } from './internals.js';

const RequestQueue = internal('network/requestQueue');
quietIdleTimers();

let queue;
beforeEach(() => {
  vi.useFakeTimers().clearAllTimers();
  queue = new RequestQueue({ requestTimeout: 5000, enforceRequestTimeout: true, logger: { debug() {} } });
  queue.scheduleRequestTimeoutCheck();
});

function push(correlationId) {
  const [sendRequest, reject] = [vi.fn<() => void>(), vi.fn<() => void>()];
  queue.push({ entry: { correlationId, resolve() {}, reject }, expectResponse: true, sendRequest });
  return { sendRequest, reject };
}

it('wakes once a second after a request is answered', () => {
  push(1);
  queue.fulfillRequest({ correlationId: 1 });
  const start = Date.now();
  vi.advanceTimersToNextTimer().advanceTimersToNextTimer();
  expect(Date.now() - start).toBe(2000);
});

it("still sends a request once the broker's throttle is over", () => {
  queue.maybeThrottle(300);
  const { sendRequest } = push(1);
  vi.advanceTimersByTime(299);
  expect(sendRequest).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(sendRequest).toHaveBeenCalledOnce();
});

it('still times out a request that is never answered', () => {
  const { reject } = push(1);
  vi.advanceTimersByTime(5000);
  expect(reject).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(reject).toHaveBeenCalledWith(expect.objectContaining({ name: 'KafkaJSRequestTimeoutError' }));
});
