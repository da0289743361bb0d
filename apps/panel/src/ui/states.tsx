import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ApiError, isPassing } from '../api/api-error.js';
import { useText } from '../i18n/language.js';
import type { Tone } from './badge.js';

export function Loading() {
  return (
    <output className="loading" aria-label={useText().states.loading}>
      <span />
      <span />
      <span />
    </output>
  );
}

export function Empty({ title, hint, children }: { title: string; hint?: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {hint && <p className="muted">{hint}</p>}
      {children}
    </div>
  );
}

interface NoticeProps {
  tone: Tone;
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, actions, children }: NoticeProps) {
  return (
    // Not atomic, or a ticking time inside would have all of it read out again.
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'} aria-atomic={false}>
      <div className="notice-text">
        <strong>{title}</strong>
        {children && <div>{children}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

function Cause({ error }: { error: Error }) {
  const t = useText();
  return <bdi>{error instanceof ApiError ? error.message : t.states.unreachable}</bdi>;
}

export const Failure = ({ error }: { error: Error | null }) =>
  error && <Notice tone="bad" title={<Cause error={error} />} />;

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children: (data: Data) => ReactNode;
}

/** A query's data, or why there is none. Through an outage, what was read before stays up. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  const t = useText();
  const { data, error } = query;
  if (data === undefined && !error) return <Loading />;
  const isShown = data !== undefined && (!error || isPassing(error) || (error as ApiError).status === 401);
  return (
    <>
      {error && (
        <Notice
          tone={isShown ? 'warning' : 'bad'}
          title={isShown ? t.states.stale : t.states.failed}
          actions={
            <button type="button" className="button" onClick={() => query.refetch()}>
              {t.states.tryAgain}
            </button>
          }
        >
          <Cause error={error} />
        </Notice>
      )}
      {isShown && children(data)}
    </>
  );
}

export function LoadOlder({ query }: { query: UseInfiniteQueryResult }) {
  const t = useText();
  return (
    query.hasNextPage && (
      <button
        className="card-action"
        aria-busy={query.isFetchingNextPage}
        onClick={() => void query.fetchNextPage({ cancelRefetch: false })}
      >
        {t.states.older}
      </button>
    )
  );
}
