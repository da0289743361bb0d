import './styles/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router/dom';
import { queryClient } from './api/query-client.js';
import { createRouter } from './routes.js';
import { watchForTokens } from './session/session.js';

watchForTokens();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      {/* Filters keep their values in the URL, and a transition would show the old value meanwhile. */}
      <RouterProvider router={createRouter()} useTransitions={false} />
    </QueryClientProvider>
  </StrictMode>,
);
