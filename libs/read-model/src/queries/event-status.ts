import { OVERDUE_MS, pendingSince, type Webhook } from '@mlnd/domain';
import type { Bind } from './parameters.js';

/**
 * A lateral subquery that gives, for the row `event`, its `status` with a webhook, whether its ladder `has_ended`, and
 * its `refusals`: in how many recoveries its first attempt failed.
 * The webhook is matched in a way that no index serves, so the planner can only go by the event's key.
 */
export function statusOfEvent(webhook: Webhook, now: number, bind: Bind): string {
  const isOurs = `(event_key = event.key AND webhook_id IS NOT DISTINCT FROM ${bind(webhook.id)})`;
  const hasEnded = `coalesce(bool_or(event_at = event.at AND outcome <> 'retrying'), false)`;
  return `
    SELECT ${hasEnded} AS has_ended, CASE
      WHEN bool_or(outcome = 'delivered') THEN 'delivered'
      WHEN bool_or(outcome = 'retrying' AND next_attempt_at > ${bind(now - OVERDUE_MS)} AND NOT EXISTS (
        SELECT FROM attempts WHERE ${isOurs} AND ladder = attempt.ladder AND attempt_number > attempt.attempt_number
        OFFSET 0
      )) THEN 'pending'
      WHEN event.at >= ${bind(pendingSince(webhook, now))} AND NOT ${hasEnded} THEN 'pending'
      WHEN count(*) > 0 THEN 'failed'
      ELSE 'missed'
    END AS status,
    count(*) FILTER (WHERE trigger = 'recovery' AND attempt_number = 1 AND outcome IN ('retrying', 'failed')) AS refusals
    FROM attempts AS attempt WHERE ${isOurs}`;
}

/** A subquery for the end of a webhook's last successful attempt, or null. */
export const lastSuccessOf = (webhookId: string, bind: Bind) => `(
  SELECT last_success_at FROM attempt_tallies WHERE webhook_id = ${bind(webhookId)} AND delivered > 0
  ORDER BY minute DESC LIMIT 1)`;
