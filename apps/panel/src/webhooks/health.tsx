import type { Webhook } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { Badge } from '../ui/badge.js';

export const nameOf = ({ description, url }: Webhook) => description || new URL(url).host;

export function Health({ webhook }: { webhook: Webhook }) {
  const { health } = useText();
  const { pausedAt, isActive, consecutiveFailures, pauseThreshold } = webhook;
  if (pausedAt) return <Badge tone="bad">{health.paused}</Badge>;
  if (!isActive) return <Badge tone="neutral">{health.disabled}</Badge>;
  if (consecutiveFailures === 0) return <Badge tone="good">{health.active}</Badge>;
  return (
    <Badge tone="warning" title={health.pausesAt(pauseThreshold)}>
      {health.failing(consecutiveFailures, pauseThreshold)}
    </Badge>
  );
}
