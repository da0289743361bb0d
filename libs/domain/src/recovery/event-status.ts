import { isActive, type Webhook } from '../webhooks/webhook.js';

export const EVENT_STATUSES = ['delivered', 'pending', 'failed', 'missed'] as const;
export type EventStatus = (typeof EVENT_STATUSES)[number];

export const UNDELIVERED: readonly EventStatus[] = ['failed', 'missed'];

/**
 * An attempt that is this late is no longer expected: an operator may have skipped its offset, or its type was not
 * enabled when it was routed. If it was only queued, a recovery sends it twice, which is the lesser harm.
 */
export const OVERDUE_MS = 24 * 3_600_000;

/** An event from this time on was, or will be, routed to the webhook, so it is pending until its ladder ends. */
export const pendingSince = (webhook: Webhook, now: number) =>
  isActive(webhook) ? Math.max(webhook.liveSince, now - OVERDUE_MS) : Number.MAX_SAFE_INTEGER;
