import { ArrowUp } from 'lucide-react';
import { Link, useLocation, useOutletContext, useParams } from 'react-router';
import { PAGE_SIZE, useAvailableTypes } from '../api/queries.js';
import type { Attempt, Webhook } from '../api/types.js';
import { Filters, NoRows, usePeriodFilters } from '../filters/filters.js';
import { useQueryState } from '../filters/query-state.js';
import { useText } from '../i18n/language.js';
import { toAttempt, toWebhook } from '../links.js';
import { Choice, selfLabelled } from '../ui/field.js';
import { Pane } from '../ui/pane.js';
import { Loaded, LoadOlder } from '../ui/states.js';
import { Moment } from '../ui/time.js';
import { AttemptDetail } from './attempt-detail.js';
import { AttemptName, OutcomeBadge } from './outcome.js';
import { useLiveLog } from './use-live-log.js';

function useLogFilters() {
  const t = useText();
  const fields = {
    outcome: { label: t.terms.outcome, takes: t.outcomes },
    success: { label: t.log.success, takes: { true: t.log.yes, false: t.log.no } },
    eventType: { label: t.terms.eventType, takes: selfLabelled(useAvailableTypes()) },
    statusCode: { label: t.terms.statusCode, takes: 'number' },
    eventId: { label: t.terms.eventId, takes: 'text' },
    messageId: { label: t.terms.messageId, takes: 'text' },
    ...usePeriodFilters(),
  } as const;
  return { fields, state: useQueryState(Object.keys(fields) as (keyof typeof fields)[]) };
}

function Row({ attempt, to, isOpen }: { attempt: Attempt; to: string; isOpen: boolean }) {
  return (
    <li>
      <Link className="log-row" to={to} aria-current={isOpen} preventScrollReset>
        <OutcomeBadge attempt={attempt} />
        <code className="clipped">{attempt.eventType}</code>
        <span className="muted small clipped">
          <AttemptName attempt={attempt} />
        </span>
        <span className="muted small">
          <Moment at={attempt.createdAt} />
        </span>
      </Link>
    </li>
  );
}

export function Log() {
  const t = useText();
  const webhook = useOutletContext<Webhook>();
  const { publicId } = useParams();
  const { search } = useLocation();
  const filters = useLogFilters();
  const follow = useQueryState(['follow']);
  const { shown, fresh, showFresh, isCutOff } = useLiveLog(webhook.id, filters.state.values, follow.isSet);

  return (
    <>
      <Filters {...filters} />
      <div className="split" data-open={publicId !== undefined}>
        <div className="card">
          <div className="card-head log-head">
            {fresh > 0 && !follow.isSet ? (
              <button className="fresh" onClick={showFresh}>
                <ArrowUp /> {t.log.fresh(fresh, fresh === PAGE_SIZE)}
              </button>
            ) : (
              <span className={`swatch small ${isCutOff || shown.error ? 'warning' : 'good'}`}>
                {isCutOff || shown.error ? t.states.stale : t.log.upToDate}
              </span>
            )}
            <Choice
              checked={follow.isSet}
              onChange={({ target }) => follow.set({ follow: target.checked ? 'true' : '' })}
            >
              {t.log.follow}
            </Choice>
          </div>
          <Loaded query={shown}>
            {(attempts) =>
              attempts.length === 0 ? (
                <NoRows isFiltered={filters.state.isSet} title={t.log.empty} hint={t.log.emptyHint} />
              ) : (
                <ol aria-label={t.webhook.attempts}>
                  {attempts.map((attempt) => (
                    <Row
                      key={attempt.publicId}
                      attempt={attempt}
                      to={toAttempt(webhook.id, attempt.publicId) + search}
                      isOpen={attempt.publicId === publicId}
                    />
                  ))}
                </ol>
              )
            }
          </Loaded>
          <LoadOlder query={shown} />
        </div>
        {publicId ? (
          <Pane key={publicId} label={t.attempt.title} closeTo={toWebhook(webhook.id) + search}>
            <AttemptDetail webhook={webhook} publicId={publicId} />
          </Pane>
        ) : (
          shown.data?.length !== 0 && <p className="pane vacant muted">{t.log.choose}</p>
        )}
      </div>
    </>
  );
}
