import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { isNotFound } from '../api/api-error.js';
import { api, bodyOf } from '../api/client.js';
import { LIVE_MS, useCatalogue } from '../api/queries.js';
import { queryClient } from '../api/query-client.js';
import type { Schemas } from '../api/types.js';
import { useQueryState } from '../filters/query-state.js';
import { useText } from '../i18n/language.js';
import { toMail } from '../links.js';
import { Badge } from '../ui/badge.js';
import { Facts } from '../ui/facts.js';
import { PageHeader } from '../ui/page-header.js';
import { Empty, Loaded } from '../ui/states.js';
import { Moment } from '../ui/time.js';
import { Deliveries } from './deliveries.js';

function MessageEvent({ event, isCurrent }: { event: Schemas['MessageEvent']; isCurrent: boolean }) {
  const t = useText();
  const entry = useCatalogue().data?.find(({ type }) => type === event.type);
  // Only text is shown: this answer was parsed, so a long number may have lost digits. An attempt has them all.
  const textOf = (name: string) => typeof event.data?.[name] === 'string' && <code>{event.data[name]}</code>;

  return (
    <li className="card padded stack">
      <div className="stack tight">
        <div className="row">
          <h2>
            <code>{event.type}</code>
          </h2>
          <Badge tone="neutral">{t.message.version(event.stateVersion)}</Badge>
          {isCurrent && <Badge tone="info">{t.message.current}</Badge>}
        </div>
        <p className="muted">{entry && t.meaningOf(entry)}</p>
      </div>
      <Facts
        of={{
          [t.terms.time]: <Moment at={event.occurredAt} />,
          [t.terms.domain]: <code>{event.domain}</code>,
          [t.terms.product]: t.products[event.product],
          [t.message.recipient]: textOf('recipient'),
          [t.message.bounceType]: textOf('bounce_type'),
          [t.message.smtpResponse]: textOf('smtp_response'),
        }}
      />
      <Deliveries attempts={event.deliveries} />
    </li>
  );
}

function Message({ messageId }: { messageId: string }) {
  const t = useText();
  const query = useQuery({
    queryKey: ['message', messageId],
    queryFn: () => bodyOf(api.GET('/v1/messages/{messageId}', { params: { path: { messageId } } })),
    refetchInterval: ({ state }) => state.data !== undefined && LIVE_MS,
  });

  if (isNotFound(query.error)) {
    return (
      <Empty title={t.message.unknown}>
        <Link to={toMail(messageId)}>{t.message.tryInbound}</Link>
      </Empty>
    );
  }
  return (
    <Loaded query={query}>
      {({ events, hasMoreEvents }) => (
        <ol className="stack">
          {events.map((event, index) => (
            <MessageEvent key={event.id} event={event} isCurrent={index === 0} />
          ))}
          {hasMoreEvents && <li className="muted">{t.message.truncated}</li>}
        </ol>
      )}
    </Loaded>
  );
}

export function MessagePage() {
  const t = useText();
  const {
    values: { id },
    set,
  } = useQueryState(['id']);

  return (
    <div className="narrow stack">
      <PageHeader title={t.nav.messages} intro={t.message.intro} />
      <form
        className="lookup"
        onSubmit={(event) => {
          event.preventDefault();
          set({ id: (new FormData(event.currentTarget).get('id') as string).trim() });
          void queryClient.invalidateQueries({ queryKey: ['message'] });
        }}
      >
        <input
          key={id}
          name="id"
          dir="ltr"
          aria-label={t.terms.messageId}
          placeholder="t_a1b2c3d4e5f6"
          defaultValue={id}
          spellCheck={false}
        />
        <button className="button primary">{t.message.lookUp}</button>
      </form>
      {id ? <Message messageId={id} /> : <Empty title={t.message.prompt} hint={t.message.promptHint} />}
    </div>
  );
}
