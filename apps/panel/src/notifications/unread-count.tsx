import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client.js';
import { LIVE_MS } from '../api/queries.js';
import { useText } from '../i18n/language.js';

export const useUnread = () =>
  useQuery({
    queryKey: ['unread'],
    queryFn: () => bodyOf(api.GET('/v1/notifications', { params: { query: { unread: true, limit: 99 } } })),
    refetchInterval: 2 * LIVE_MS,
  }).data;

export function UnreadCount() {
  const t = useText();
  const unread = useUnread();
  if (!unread?.items.length) return null;
  return (
    <span className="count">
      {t.number(unread.items.length)}
      {unread.hasMore && '+'}
      <span className="unseen"> {t.notifications.unread}</span>
    </span>
  );
}
