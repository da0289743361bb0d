import { Link } from 'react-router';
import { useWebhooks } from '../api/queries.js';
import type { Schemas } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { toAttempt, toWebhook } from '../links.js';
import { AttemptName, OutcomeBadge } from '../log/outcome.js';
import { Health, nameOf } from '../webhooks/health.js';

/** How far each webhook got with an event. One that is not active and made no attempt is listed too: it may have missed it. */
export function Deliveries({ attempts }: { attempts: Schemas['LatestAttempt'][] }) {
  const t = useText();
  const { data: webhooks = [] } = useWebhooks();
  const silent = webhooks.filter(
    ({ id, isActive }) => !isActive && !attempts.some(({ webhookId }) => webhookId === id),
  );

  return (
    <ul className="deliveries">
      {attempts.length === 0 && <li className="muted">{t.message.noAttempts}</li>}
      {attempts.map((attempt) => {
        const webhook = webhooks.find(({ id }) => id === attempt.webhookId);
        return (
          <li key={attempt.webhookId}>
            <Link to={toAttempt(attempt.webhookId, attempt.publicId)}>
              <bdi className="clipped">{webhook ? nameOf(webhook) : attempt.webhookId}</bdi>
            </Link>
            <span className="muted small">
              <AttemptName attempt={attempt} />
            </span>
            <OutcomeBadge attempt={attempt} />
          </li>
        );
      })}
      {silent.map((webhook) => (
        <li key={webhook.id}>
          <Link to={toWebhook(webhook.id)}>
            <bdi className="clipped">{nameOf(webhook)}</bdi>
          </Link>
          <span className="muted small">{t.message.noAttempt}</span>
          <Health webhook={webhook} />
        </li>
      ))}
    </ul>
  );
}
