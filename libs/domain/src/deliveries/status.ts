import type { AttemptResult } from './delivery.js';

export const MAX_REDIRECTS = 3;

const RETRYABLE = new Set([408, 429, 500, 502, 503, 504]);

// Not 303: it asks for a GET, which would deliver nothing.
const FOLLOWED = new Set([301, 302, 307, 308]);

/** What an endpoint's status means for the attempt. */
export function classifyStatus(statusCode: number): AttemptResult['kind'] | 'redirect' {
  if (statusCode >= 200 && statusCode < 300) return 'accepted';
  if (FOLLOWED.has(statusCode)) return 'redirect';
  return RETRYABLE.has(statusCode) ? 'retryable' : 'final';
}
