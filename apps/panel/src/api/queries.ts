import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { api, bodyOf, byId } from './client.js';

/** How often a view that is in sight is read again. A hidden tab reads nothing. */
export const LIVE_MS = 3000;
export const SLOW_MS = 15_000;

export const PAGE_SIZE = 30;

/** A tenant has at most 100, so one page holds them all. */
export const useWebhooks = () =>
  useQuery({
    queryKey: ['webhooks'],
    queryFn: async () => (await bodyOf(api.GET('/v1/webhooks', { params: { query: { limit: 100 } } }))).items,
    refetchInterval: LIVE_MS,
  });

export const useWebhook = (id: string) =>
  useQuery({
    queryKey: ['webhook', id],
    queryFn: () => bodyOf(api.GET('/v1/webhooks/{id}', byId(id))),
    refetchInterval: LIVE_MS,
  });

export const useCatalogue = () =>
  useQuery({
    queryKey: ['catalogue'],
    queryFn: async () => (await bodyOf(api.GET('/v1/event-types'))).items,
    staleTime: 'static',
  });

export function useAvailableTypes() {
  const { data = [] } = useCatalogue();
  return data.filter(({ available }) => available).map(({ type }) => type);
}

interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export type Paging = { limit: number; cursor?: string };

/** A list that holds still while it is read, and grows at its end on request. */
export const usePages = <Item>(queryKey: unknown[], read: (paging: Paging) => Promise<Page<Item>>) =>
  useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => read({ limit: PAGE_SIZE, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    staleTime: Infinity,
    gcTime: 0,
  });
