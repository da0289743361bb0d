import { useQuery } from '@tanstack/react-query';
import { Link, useLocation } from 'react-router';
import { LIVE_MS } from '../api/queries.js';
import type { Schemas, Webhook } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { toAttempt } from '../links.js';
import { Moment, Relative } from '../ui/time.js';
import { AttemptName, OutcomeBadge, TONES } from './outcome.js';
import { readAttempts } from './use-live-log.js';

/** A delivery's attempts, oldest first, and the one that is due. */
export function Timeline({ webhook, attempt }: { webhook: Webhook; attempt: Schemas['AttemptDetail'] }) {
  const t = useText();
  const { search } = useLocation();
  const query = { eventId: attempt.eventId, limit: 100 };
  const { data } = useQuery({
    queryKey: ['delivery', webhook.id, query],
    queryFn: () => readAttempts(webhook.id, query),
    refetchInterval: LIVE_MS,
  });
  const attempts = (data?.items ?? [attempt, ...attempt.otherAttempts]).toSorted((a, b) =>
    a.publicId < b.publicId ? -1 : 1,
  );
  // A manual retry leaves the schedule as it was.
  const dueAt = attempts.findLast(({ trigger }) => trigger !== 'manual')?.nextAttemptAt;

  return (
    <ol className="timeline" aria-label={t.attempt.timeline}>
      {attempts.map((each) => (
        <li key={each.publicId} className={TONES[each.outcome]}>
          <Link
            to={toAttempt(webhook.id, each.publicId) + search}
            aria-current={each.publicId === attempt.publicId}
            preventScrollReset
          >
            <AttemptName attempt={each} />
          </Link>
          <OutcomeBadge attempt={each} />
          <Moment at={each.createdAt} />
        </li>
      ))}
      {dueAt && (
        <li className="due">
          <span>{webhook.isActive ? t.attempt.next : t.attempt.nextIfResumed}</span>
          <Relative at={dueAt} />
          <Moment at={dueAt} />
        </li>
      )}
    </ol>
  );
}
