import { useQuery } from '@tanstack/react-query';
import { confirmed, useChange } from '../api/changes.js';
import { api, bodyOf } from '../api/client.js';
import type { Schemas, Webhook } from '../api/types.js';
import { CodeBlock } from '../code/code-block.js';
import { useText } from '../i18n/language.js';
import { MessageLink } from '../mail/message-link.js';
import { Writable } from '../session/writable.js';
import { Action } from '../ui/action.js';
import { Copyable } from '../ui/copy.js';
import { Facts } from '../ui/facts.js';
import { Failure, Loaded, Notice } from '../ui/states.js';
import { Moment } from '../ui/time.js';
import { OutcomeBadge } from './outcome.js';
import { Timeline } from './timeline.js';

type Props = { webhook: Webhook; attempt: Schemas['AttemptDetail'] };

function Heading({ webhook, attempt }: Props) {
  const t = useText();
  const path = { id: webhook.id, publicId: attempt.publicId };
  const retry = useChange(() =>
    confirmed(api.POST('/v1/webhooks/{id}/deliveries/{publicId}/retry', { params: { path } })),
  );
  const isRetriable = !attempt.success && attempt.trigger !== 'test' && attempt.payload !== null;

  return (
    <>
      <div className="row pane-head">
        <h2>
          <code>{attempt.eventType}</code>
        </h2>
        <OutcomeBadge attempt={attempt} />
        {isRetriable && (
          <Writable>
            {webhook.isActive ? (
              <Action isBusy={retry.isPending} onClick={() => retry.mutate()}>
                {t.attempt.retry}
              </Action>
            ) : (
              <span className="muted small">{t.attempt.inactive}</span>
            )}
          </Writable>
        )}
      </div>
      {retry.isSuccess && <Notice tone="info" title={t.attempt.retried} />}
      <Failure error={retry.error} />
    </>
  );
}

const Hops = ({ hops }: Pick<Props['attempt'], 'hops'>) => (
  <ol>
    {hops.map(({ statusCode, location }, index) => (
      <li key={index}>
        <code>
          {statusCode} → {location}
        </code>
      </li>
    ))}
  </ol>
);

function Detail({ webhook, attempt }: Props) {
  const t = useText();
  const { eventId, eventType, messageId, errorMessage, hops, payload, responseExcerpt } = attempt;
  return (
    <>
      <Heading webhook={webhook} attempt={attempt} />
      <Facts
        of={{
          [t.attempt.error]: errorMessage && <bdi>{errorMessage}</bdi>,
          [t.terms.time]: (
            <>
              <Moment at={attempt.createdAt} />
              <span className="muted">
                {t.separator}
                {t.attempt.took(t.milliseconds(attempt.responseTimeMs))}
              </span>
            </>
          ),
          [t.terms.eventId]: <Copyable text={eventId} what={t.terms.eventId} />,
          [t.terms.messageId]: messageId && attempt.trigger !== 'test' && (
            <MessageLink type={eventType} id={messageId} />
          ),
          [t.attempt.hops]: hops.length > 0 && <Hops hops={hops} />,
          [t.attempt.response]: !responseExcerpt && (
            <span className="muted">
              {attempt.statusCode === null ? t.attempt.noResponse : t.attempt.noBody}
            </span>
          ),
          [t.attempt.payload]: payload === null && <span className="muted">{t.attempt.expired}</span>,
        }}
      />
      <Timeline webhook={webhook} attempt={attempt} />
      {responseExcerpt && <CodeBlock title={t.attempt.response} text={responseExcerpt} format="plain" />}
      {payload !== null && <CodeBlock title={t.attempt.payload} text={payload} format="json" />}
    </>
  );
}

export function AttemptDetail({ webhook, publicId }: { webhook: Webhook; publicId: string }) {
  const path = { id: webhook.id, publicId };
  const query = useQuery({
    queryKey: ['attempt', path],
    queryFn: () => bodyOf(api.GET('/v1/webhooks/{id}/deliveries/{publicId}', { params: { path } })),
    // A row never changes, and its payload can be a megabyte.
    staleTime: Infinity,
    gcTime: 60_000,
  });
  return <Loaded query={query}>{(attempt) => <Detail webhook={webhook} attempt={attempt} />}</Loaded>;
}
