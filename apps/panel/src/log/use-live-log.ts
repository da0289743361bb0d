import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api, bodyOf } from '../api/client.js';
import { LIVE_MS, PAGE_SIZE, type Paging, usePages } from '../api/queries.js';
import { queryClient } from '../api/query-client.js';

export const readAttempts = (id: string, query: Paging) =>
  bodyOf(api.GET('/v1/webhooks/{id}/deliveries', { params: { path: { id }, query } }));

/**
 * The rows on show hold still, while a second query watches the newest page. What that finds is only counted,
 * until the reader asks for it, follows the log, or has nothing to read.
 */
export function useLiveLog(id: string, filters: object, isFollowing: boolean) {
  const key = ['log', id, filters];
  const shown = usePages(key, (paging) => readAttempts(id, { ...filters, ...paging }));
  const {
    data: newest,
    dataUpdatedAt,
    error,
  } = useQuery({
    queryKey: ['newest', id, filters],
    queryFn: () => readAttempts(id, { ...filters, limit: PAGE_SIZE }),
    enabled: shown.data !== undefined,
    refetchInterval: LIVE_MS,
    gcTime: 0,
  });

  const known = new Set(shown.data?.map(({ publicId }) => publicId));
  const oldest = shown.hasNextPage ? (shown.data?.at(-1)?.publicId ?? '') : '';
  // Ids sort by time. A row can be stored late, so a new one is not always the newest.
  const fresh = newest?.items.filter(({ publicId }) => !known.has(publicId) && publicId > oldest).length ?? 0;
  const showFresh = () => void queryClient.setQueryData(key, { pages: [newest], pageParams: [undefined] });

  const showsAtOnce = fresh > 0 && (isFollowing || known.size === 0) && dataUpdatedAt > shown.dataUpdatedAt;
  useEffect(() => {
    if (showsAtOnce) showFresh();
  });

  return { shown, fresh, showFresh, isCutOff: error !== null };
}
