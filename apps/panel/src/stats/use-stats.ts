import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, bodyOf } from '../api/client.js';
import type { Webhook } from '../api/types.js';
import { useQueryState } from '../filters/query-state.js';

const MINUTES = { '15m': 15, '1h': 60, '24h': 1440, '7d': 10_080, '30d': 43_200 };
export type Range = keyof typeof MINUTES;

/** The API counts undelivered events up to here. */
export const MAX_UNDELIVERED = 10_000;

/** The period in the URL. By default a day, or less while all of the webhooks are younger. */
export function useRange(webhooks: Webhook[]) {
  const { values, set } = useQueryState(['range']);
  const [fitting] = useState<Range>(() => {
    const ageMs = Math.max(...webhooks.map(({ createdAt }) => Date.now() - Date.parse(createdAt)));
    return (['15m', '1h'] as const).find((range) => ageMs < MINUTES[range] * 60_000) ?? '24h';
  });
  const range = values.range && Object.hasOwn(MINUTES, values.range) ? (values.range as Range) : fitting;
  return [range, (next: string) => set({ range: next })] as const;
}

export const useStats = (id: string, range: Range, options: { refetchInterval: number; enabled?: boolean }) =>
  useQuery({
    queryKey: ['stats', id, range],
    queryFn() {
      const since = new Date(Date.now() - MINUTES[range] * 60_000).toISOString();
      return bodyOf(api.GET('/v1/webhooks/{id}/stats', { params: { path: { id }, query: { since } } }));
    },
    staleTime: options.refetchInterval,
    // Within one webhook, the last period stays up until the next has come.
    placeholderData: (previous, query) => (query?.queryKey[1] === id ? previous : undefined),
    ...options,
  });
