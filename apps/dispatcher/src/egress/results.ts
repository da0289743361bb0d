import { STATUS_CODES } from 'node:http';
import { type AttemptResult, type Hop, parseRetryAfter, type Refusal, REFUSAL_WORDS } from '@mlnd/domain';
import { errorCode, isLocalFault } from '@mlnd/runtime';
import { TimedOut } from './deadline.js';
import { type Answer, NO_EXCERPT } from './exchange.js';

const NOT_HTTP = 'Response is not valid HTTP';

/** What a tenant is told, by error code. An error's own message may hold an address, so it never is. */
const EXPLANATIONS: [code: RegExp, message: string][] = [
  [/^ENOTFOUND$/, 'Host name not found'],
  [/^EAI_/, 'DNS lookup failed: the name servers gave no usable answer'],
  [/^ECONNREFUSED$/, 'Connection refused'],
  [/^(ECONNRESET|ECONNABORTED|EPIPE)$/, 'Connection closed before a response came'],
  [/^ETIMEDOUT$/, 'Connection timed out'],
  [/^E(NET|HOST)(UNREACH|DOWN)$|^EADDRNOTAVAIL$|^EAFNOSUPPORT$/, 'Host unreachable'],
  [/^CERT_HAS_EXPIRED$/, 'TLS certificate expired'],
  [/^CERT_NOT_YET_VALID$/, 'TLS certificate not valid yet'],
  [/^ERR_TLS_CERT_ALTNAME/, 'TLS certificate does not match the host name'],
  [/SELF_SIGNED/, 'TLS certificate is self-signed, or from an authority that is not trusted'],
  [/^UNABLE_TO_/, 'TLS certificate is not trusted: an intermediate is missing, or the authority is unknown'],
  [/CERTIFICATE_REQUIRED/, 'TLS handshake failed: the server demands a client certificate'],
  [/^CERT_|^INVALID_(CA|PURPOSE)$/, 'TLS certificate is not valid'],
  [/^ERR_(SSL|TLS|OSSL)_|^EPROTO$/, 'TLS handshake failed: the server must speak TLS 1.2 or newer'],
  [/^HPE_HEADER_OVERFLOW$/, 'Response headers too large'],
  [/^HPE_/, NOT_HTTP],
  [/^ERR_(INVALID_(CHAR|HTTP_TOKEN)|HTTP_TRAILER_INVALID)$/, "One of the webhook's headers cannot be sent"],
];

export function answered(kind: AttemptResult['kind'], answer: Answer, hops: Hop[]): AttemptResult {
  const { statusCode, headers, excerpt } = answer;
  if (statusCode < 100) return unanswered('retryable', NOT_HTTP, hops);
  // The standard text, not the receiver's: that could be anything.
  const errorMessage = kind === 'accepted' ? null : (STATUS_CODES[statusCode] ?? `Status ${statusCode}`);
  const result: AttemptResult = { kind, statusCode, errorMessage, hops, excerpt };
  const asked = kind === 'retryable' ? headers['retry-after'] : undefined;
  const retryAfterMs = asked === undefined ? undefined : parseRetryAfter(asked, Date.now());
  if (retryAfterMs !== undefined) result.retryAfterMs = retryAfterMs;
  return result;
}

export const unanswered = (
  kind: 'retryable' | 'final',
  errorMessage: string,
  hops: Hop[],
): AttemptResult => ({
  kind,
  statusCode: null,
  errorMessage,
  hops,
  excerpt: NO_EXCERPT,
});

export function refused(refusal: Refusal, hops: Hop[]): AttemptResult {
  const { rule, target } = REFUSAL_WORDS[refusal];
  return unanswered('final', hops.length > 0 ? `Refused a redirect to ${target}` : `The URL ${rule}`, hops);
}

/** The result for an error that the endpoint caused. Any other is a fault of ours, and is thrown on. */
export function failed(error: unknown, hops: Hop[]): AttemptResult {
  if (error instanceof TimedOut) return { ...unanswered('retryable', error.message, hops), timedOut: true };
  const code = errorCode(error);
  if (code === undefined || isLocalFault(error)) throw error;
  const [, message = 'Connection failed'] = EXPLANATIONS.find(([pattern]) => pattern.test(code)) ?? [];
  return unanswered('retryable', message, hops);
}
