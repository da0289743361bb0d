import type { WebhookSettings } from '@mlnd/domain';

type Limits = Pick<WebhookSettings, 'rateLimit' | 'maxConcurrency'>;

/** The rest of a webhook's `rateLimit` is left to live events. */
const SHARE_OF_LIMIT = 0.8;
/** A page's last row should come this soon after its last event. Any later, and live events queued behind it. */
const WANTED_LAG_MS = 500;
/** Each page costs a fact, so a small share is spent on a page that takes longer. */
const SHORTEST_SHARED_PAGE = 50;
const PAGE_BYTES = 16 * 1024 * 1024;

export interface Pace {
  pageSize: number;
  perSecond: number;
}

/**
 * How fast the next page goes out: about one second's worth, doubling while the endpoint keeps up and halving
 * while it does not. One round of requests is always allowed, or an endpoint that is merely slow would get none.
 * `share` is this recovery's part of what all may send in a second.
 */
export function nextPace(
  { rateLimit, maxConcurrency }: Limits,
  share: number,
  last?: { pageSize: number; lagMs: number },
): Pace {
  const bearable = last ? last.pageSize * Math.min(2, Math.max(0.5, WANTED_LAG_MS / last.lagMs)) : 0;
  const own = Math.min(Math.max(bearable, maxConcurrency), (rateLimit ?? Infinity) * SHARE_OF_LIMIT);
  return {
    pageSize: Math.ceil(Math.min(own, Math.max(share, SHORTEST_SHARED_PAGE))),
    perSecond: Math.min(own, share),
  };
}

/** As many of the first events as one page may weigh. */
export function withinPageBytes<Event extends { bytes: number }>(events: Event[]): Event[] {
  let total = 0;
  return events.filter(({ bytes }) => (total += bytes) <= PAGE_BYTES);
}
