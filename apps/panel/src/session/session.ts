import { decodeJwt } from 'jose/jwt/decode';
import { queryClient } from '../api/query-client.js';
import { createStore } from '../store.js';

const STORAGE_KEY = 'mlnd.token';

interface Session {
  token: string;
  tenantId: string;
  canWrite: boolean;
  /** Why the API no longer takes the token. */
  refusal?: string;
}

export const session = createStore<Session | undefined>(undefined);

/** The claims only decide what is shown: it is the API that checks them. */
function sessionOf(token: string): Session | undefined {
  try {
    const { tenant_id: tenantId, scope = [] } = decodeJwt<{ scope?: string | string[] }>(token);
    const scopes = typeof scope === 'string' ? scope.split(' ') : scope;
    if (typeof tenantId !== 'string') return undefined;
    return { token, tenantId, canWrite: scopes.includes('webhooks:write') };
  } catch {
    return undefined;
  }
}

function enter(next: Session | undefined): void {
  if (next?.tenantId === session.get()?.tenantId) {
    session.set(next);
    void queryClient.invalidateQueries();
  } else {
    queryClient.clear();
    session.set(next);
  }
}

/** False if the text is not a tenant's token. */
export function signIn(text: string): boolean {
  const next = sessionOf(text.replace(/^\s*Bearer\s/i, '').replaceAll(/\s/g, ''));
  if (!next) return false;
  localStorage.setItem(STORAGE_KEY, next.token);
  enter(next);
  return true;
}

export function signOut(): void {
  localStorage.removeItem(STORAGE_KEY);
  enter(undefined);
}

/** A late answer about an earlier token says nothing about this one. */
export function refuseToken(token: string | undefined, refusal: string): void {
  const current = session.get();
  if (current && current.token === token) session.set({ ...current, refusal });
}

function takeTokenFromLink(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token === null) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  // Whoever follows a broken link must not land in the tenant that was open before.
  if (!signIn(token)) signOut();
}

/** Follows the stored token, which other tabs share, and takes any that arrives as `#token=`. */
export function watchForTokens(): void {
  const restore = () => enter(sessionOf(localStorage.getItem(STORAGE_KEY) ?? ''));
  restore();
  takeTokenFromLink();
  addEventListener('storage', ({ key }) => key === STORAGE_KEY && restore());
  addEventListener('hashchange', takeTokenFromLink);
}
