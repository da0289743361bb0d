import type { EventPlace, EventStatus, EventType, Webhook } from '@mlnd/domain';
import type { EventRow } from '../entities/event-row.js';

export interface EventSearch {
  webhook: Webhook;
  statuses: readonly EventStatus[];
  since?: number | undefined;
  until?: number | undefined;
  eventType?: EventType | undefined;
  /** Leaves out an event that was refused in this many recoveries. */
  refusalLimit?: number | undefined;
  order: 'ASC' | 'DESC';
  /** The last event of the page before. */
  after?: EventPlace | null | undefined;
  limit: number;
}

export interface FoundEvent extends Pick<
  EventRow,
  'at' | 'key' | 'type' | 'product' | 'domain' | 'messageId'
> {
  status: EventStatus;
  /** Whether a ladder with this event's `eventAt` has ended. */
  hasEnded: boolean;
  bytes: number;
}

/** A search whose period is known, and narrowed to what lies beyond `after`. */
export type Bounded = EventSearch & { since: number; until: number; now: number };
