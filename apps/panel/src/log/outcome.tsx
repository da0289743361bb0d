import type { Attempt, Outcome } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { Badge, type Tone } from '../ui/badge.js';

export const TONES: Record<Outcome, Tone> = {
  delivered: 'good',
  retrying: 'warning',
  failed: 'bad',
  not_sent: 'neutral',
};

export function OutcomeBadge({ attempt: { outcome, statusCode } }: { attempt: Attempt }) {
  const t = useText();
  return (
    <Badge tone={TONES[outcome]}>
      {statusCode && <code>{statusCode}</code>} {t.outcomes[outcome]}
    </Badge>
  );
}

/** Which attempt it was, and what caused it if not the event itself. */
export function AttemptName({ attempt: { trigger, attemptNumber } }: { attempt: Attempt }) {
  const t = useText();
  if (trigger === 'test') return t.triggers.test;
  return t.attempt.numbered(attemptNumber) + (trigger === 'event' ? '' : t.separator + t.triggers[trigger]);
}
