import { useEffect } from 'react';
import { Link } from 'react-router';
import { confirmed, useChange } from '../api/changes.js';
import { api, bodyOf, byId } from '../api/client.js';
import { usePages } from '../api/queries.js';
import type { Schemas } from '../api/types.js';
import { Filters, NoRows } from '../filters/filters.js';
import { useQueryState } from '../filters/query-state.js';
import { useText } from '../i18n/language.js';
import { toWebhook } from '../links.js';
import { Writable } from '../session/writable.js';
import { Action } from '../ui/action.js';
import { Badge } from '../ui/badge.js';
import { PageHeader } from '../ui/page-header.js';
import { Failure, Loaded, LoadOlder } from '../ui/states.js';
import { Moment } from '../ui/time.js';
import { useUnread } from './unread-count.js';

function Notification({ id, webhookId, url, reason, createdAt, readAt }: Schemas['Notification']) {
  const t = useText();
  const markRead = useChange(() => confirmed(api.POST('/v1/notifications/{id}/read', byId(id))));
  return (
    <li className="entry">
      <div className="stack tight">
        <div className="row">
          <strong>{t.notifications.paused}</strong>
          {!readAt && <Badge tone="info">{t.notifications.unread}</Badge>}
          <span className="muted small">
            <Moment at={createdAt} />
          </span>
        </div>
        <Link to={toWebhook(webhookId)}>
          <code>{url}</code>
        </Link>
        <p className="muted">
          <bdi>{reason}</bdi>
        </p>
        <Failure error={markRead.error} />
      </div>
      {!readAt && (
        <Writable>
          <Action isBusy={markRead.isPending} onClick={() => markRead.mutate()}>
            {t.notifications.markRead}
          </Action>
        </Writable>
      )}
    </li>
  );
}

export function NotificationsPage() {
  const t = useText();
  const filters = useQueryState(['unread']);
  const query = usePages(['notifications', filters.values], (paging) =>
    bodyOf(api.GET('/v1/notifications', { params: { query: { ...(filters.values as object), ...paging } } })),
  );
  const { refetch } = query;
  const newest = useUnread()?.items[0]?.id;
  useEffect(() => {
    if (newest) void refetch({ cancelRefetch: false });
  }, [newest, refetch]);

  return (
    <div className="narrow stack">
      <PageHeader title={t.nav.notifications} intro={t.notifications.intro} />
      <Filters
        state={filters}
        fields={{
          unread: {
            label: t.notifications.show,
            takes: { true: t.notifications.unread, false: t.notifications.read },
          },
        }}
      />
      <div className="card">
        <Loaded query={query}>
          {(items) =>
            items.length === 0 ? (
              <NoRows isFiltered={filters.isSet} title={t.notifications.empty} />
            ) : (
              <ul>
                {items.map((item) => (
                  <Notification key={item.id} {...item} />
                ))}
              </ul>
            )
          }
        </Loaded>
        <LoadOlder query={query} />
      </div>
    </div>
  );
}
