import type { AttemptResult, Delivery } from './delivery.js';

export type Step = { outcome: 'delivered' | 'failed' } | { outcome: 'retrying'; waitMs: number };

/** What follows an attempt. A manual retry and a test are one attempt each; the rest climb the ladder. */
export function nextStep(
  result: Pick<AttemptResult, 'kind' | 'retryAfterMs'>,
  { trigger, attemptNumber }: Pick<Delivery, 'trigger' | 'attemptNumber'>,
  waitsMs: readonly number[],
): Step {
  if (result.kind === 'accepted') return { outcome: 'delivered' };
  const scheduled = trigger === 'manual' || trigger === 'test' ? undefined : waitsMs[attemptNumber - 1];
  if (result.kind === 'final' || scheduled === undefined) return { outcome: 'failed' };
  return { outcome: 'retrying', waitMs: result.retryAfterMs ?? scheduled };
}
