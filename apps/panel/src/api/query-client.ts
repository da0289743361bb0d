import { QueryClient } from '@tanstack/react-query';
import { isPassing } from './api-error.js';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The browser's "offline" says nothing about an API on loopback, so it pauses nothing.
    queries: {
      networkMode: 'always',
      staleTime: 2000,
      // The first retry waits a second, which is as long as a 429 asks for.
      retry: (failures, error) => failures < 2 && isPassing(error),
    },
    // Answers hold secrets, so none is kept once its view has gone.
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});
