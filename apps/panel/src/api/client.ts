import createClient from 'openapi-fetch';
import { refuseToken, session } from '../session/session.js';
import { ApiError } from './api-error.js';
import type { paths } from './generated.js';
import type { Schemas } from './types.js';

/** Any answer but a success is thrown, as an `ApiError`. */
export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    request.headers.set('authorization', `Bearer ${session.get()?.token}`);
  },
  async onResponse({ request, response }) {
    if (response.ok) return;
    // A proxy's error page is not problem JSON.
    const problem = (await response.json().catch(() => ({}))) as Partial<Schemas['Problem']>;
    const detail = problem.detail ?? `HTTP ${response.status}`;
    if (response.status === 401) refuseToken(request.headers.get('authorization')?.split(' ')[1], detail);
    throw new ApiError(response.status, detail, problem.field);
  },
});

export const bodyOf = async <Body>(answer: Promise<{ data?: Body }>) => (await answer).data as Body;

/** The options of a request whose only parameter is the `id` in its path. */
export const byId = (id: string) => ({ params: { path: { id } } });
