import type { EventType } from '../events/catalogue.js';

export const TRIGGERS = ['event', 'manual', 'recovery', 'replay', 'test'] as const;
export type Trigger = (typeof TRIGGERS)[number];

export const OUTCOMES = ['delivered', 'retrying', 'failed', 'not_sent'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** One event on its way to one webhook. The request body travels beside it. */
export interface Delivery {
  webhookId: string;
  eventId: string;
  eventType: EventType;
  messageId: string | null;
  trigger: Trigger;
  /** Names this run of attempts after what started it: a record of `events`, a command or a recovery. */
  ladder: string;
  /** The number of the attempt that is next, from 1. */
  attemptNumber: number;
  /**
   * The event's timestamp, on the one ladder that accounts for the event: the router's or, if that never ended,
   * a recovery's. By it the read model knows in which minutes nothing can have been missed.
   */
  eventAt?: number | undefined;
}

/** A delivery in a retry topic. */
export interface WaitingDelivery {
  webhookId: string;
  delivery: Delivery;
  /** No attempt starts before this. */
  dueAt: number;
  /** When it leaves this tier, for its attempt or for the next tier. */
  releaseAt: number;
  /** Set if it is due, and was put off because its webhook had more work than it could start. */
  ticket?: Ticket | undefined;
}

/** A put-off delivery's place in its webhook's line. */
export interface Ticket {
  /** Which line. A line lives in one dispatcher's memory, so a ticket can outlast it. */
  line: number;
  number: number;
  /** How often it has come back too soon. */
  returns: number;
}

/** A redirect that an attempt was given. */
export interface Hop {
  statusCode: number;
  location: string;
}

/** What came of calling an endpoint. */
export interface AttemptResult {
  kind: 'accepted' | 'retryable' | 'final';
  statusCode: number | null;
  /** For the tenant: what to fix. Null when accepted. */
  errorMessage: string | null;
  /** A valid `Retry-After` on a retryable status. */
  retryAfterMs?: number;
  timedOut?: true;
  hops: Hop[];
  /** The start of the response body, as it came. */
  excerpt: Buffer;
}

/** One row of history. Its time is in `publicId`, and the response's excerpt travels beside it. */
export interface Attempt extends Delivery {
  kind: 'attempt';
  publicId: string;
  outcome: Outcome;
  statusCode: number | null;
  responseTimeMs: number;
  errorMessage: string | null;
  nextAttemptAt: number | null;
  hops?: Hop[];
  /** A test's body, since no stored event can give it. */
  testBody?: string;
}
