import { TIER_TOPICS } from '../topics.js';
import type { FetchRequest } from './fetch-request.js';
import type { FetchResponse } from './fetch-response.js';
import { prototypeOf } from './internals.js';

type Fetch = (request: FetchRequest) => Promise<FetchResponse>;

/** A record is written to a tier 900 ms or more before its release. */
const TIER_REST_MS = 500;
const IDLE_AFTER_MS = 1000;
/** Heartbeats are sent between fetches. */
const IDLE_WAIT_MS = 900;

/**
 * Asks one broker for no more than is likely to be there. A broker reads each partition of a waiting fetch three
 * times, and three quarters of a sender's are tiers that are mostly empty.
 */
export class FetchEconomy {
  /** Until when each tier's partitions, last found empty, are left out. */
  readonly #rests = new Map<string, number[]>();
  #fedAt = performance.now();

  async fetch(wanted: FetchRequest, send: Fetch): Promise<FetchResponse> {
    const now = performance.now();
    const request =
      now - this.#fedAt > IDLE_AFTER_MS
        ? { ...wanted, minBytes: 1, maxWaitTime: Math.max(wanted.maxWaitTime, IDLE_WAIT_MS) }
        : this.#withoutResting(wanted, now);
    const response = await send(request);

    if (response.responses.length > 0) this.#fedAt = performance.now();
    for (const { topic, partitions } of request.topics) {
      const rests = this.#restsOf(topic);
      if (rests) for (const { partition } of partitions) rests[partition] = now + TIER_REST_MS;
    }
    for (const { topicName, partitions } of response.responses) {
      const rests = this.#rests.get(topicName);
      if (rests) for (const { partition } of partitions) rests[partition] = 0;
    }
    return response;
  }

  #withoutResting(request: FetchRequest, now: number): FetchRequest {
    const topics = request.topics.flatMap(({ topic, partitions }) => {
      const rests = this.#rests.get(topic);
      const awake = rests ? partitions.filter(({ partition }) => (rests[partition] ?? 0) <= now) : partitions;
      return awake.length > 0 ? [{ topic, partitions: awake }] : [];
    });
    // A broker answers a fetch of nothing at once.
    return topics.length > 0 ? { ...request, topics } : request;
  }

  #restsOf(topic: string): number[] | undefined {
    if (!this.#rests.has(topic) && TIER_TOPICS.some((tier) => topic.endsWith(tier)))
      this.#rests.set(topic, []);
    return this.#rests.get(topic);
  }
}

/** Each consumer has a `Broker` of its own for each node. */
export function economiseFetches(): void {
  const broker = prototypeOf<{ fetch: Fetch; economy?: FetchEconomy }>('broker');
  const { fetch } = broker;
  broker.fetch = function (wanted) {
    return (this.economy ??= new FetchEconomy()).fetch(wanted, (request) => fetch.call(this, request));
  };
}
