import type { AttemptResult } from '../deliveries/delivery.js';
import { isCounting } from './evolve.js';
import type { Fact, Webhook } from './webhook.js';

type Counted = Pick<AttemptResult, 'kind' | 'statusCode' | 'errorMessage'>;

/** What an attempt, begun in the activation `startedIn`, does to its webhook's counter and pause. */
export function countAttempt(webhook: Webhook, startedIn: number, result: Counted): Fact | undefined {
  if (!isCounting(webhook, startedIn)) return undefined;
  const count = result.kind === 'accepted' ? 0 : webhook.consecutiveFailures + 1;
  if (count === webhook.consecutiveFailures) return undefined;

  if (count < webhook.settings.pauseThreshold) {
    return { type: 'failuresCounted', activation: startedIn, count, revision: webhook.countRevision + 1 };
  }
  const failures = count === 1 ? '1 attempt failed' : `${count} attempts failed in a row`;
  const last = [result.statusCode, result.errorMessage].filter(Boolean).join(' ');
  return { type: 'paused', activation: startedIn, count, reason: `${failures}; the last: ${last}` };
}
