import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { confirmed, useChange } from '../api/changes.js';
import { api, bodyOf } from '../api/client.js';
import { queryClient } from '../api/query-client.js';
import { useText } from '../i18n/language.js';
import { Writable } from '../session/writable.js';
import { MAX_UNDELIVERED } from '../stats/use-stats.js';
import { Action } from '../ui/action.js';
import { Failure, Notice } from '../ui/states.js';

const PATH = '/v1/webhooks/{id}/recoveries/{recoveryId}';
const POLL_MS = 1000;
const NEWS_MS = 10 * 60_000;
const TONES = { running: 'info', completed: 'good', stopped: 'neutral' } as const;

/** A recovery's progress, and for some minutes how it ended. */
export function RecoveryNotice({
  undelivered,
  ...path
}: {
  id: string;
  recoveryId: string;
  undelivered?: number;
}) {
  const t = useText();
  const { data: recovery, dataUpdatedAt } = useQuery({
    queryKey: ['recovery', path],
    queryFn: () => bodyOf(api.GET(PATH, { params: { path } })),
    refetchInterval: ({ state }) => state.data?.status === 'running' && POLL_MS,
  });
  const cancel = useChange(() => confirmed(api.DELETE(PATH, { params: { path } })));
  const hasJustEnded = recovery?.endedAt ? dataUpdatedAt - Date.parse(recovery.endedAt) < NEWS_MS : false;
  useEffect(() => {
    if (!hasJustEnded) return;
    for (const list of ['events', 'stats']) void queryClient.invalidateQueries({ queryKey: [list, path.id] });
  }, [hasJustEnded, path.id]);
  if (!recovery || (recovery.endedAt && !hasJustEnded)) return null;

  const { status, queued, stoppedReason } = recovery;
  const isRunning = status === 'running';
  // No total is known: what is still undelivered stands in for the rest, where it was counted to the end.
  const isMeasured = !recovery.includeDelivered && undelivered !== undefined && undelivered < MAX_UNDELIVERED;
  const actions = isRunning && (
    <Writable>
      <Action isBusy={cancel.isPending} onClick={() => cancel.mutate()}>
        {t.recovery.cancel}
      </Action>
    </Writable>
  );

  return (
    <>
      <Notice tone={TONES[status]} title={t.recovery[status]} actions={actions}>
        <p>
          {t.recovery.queued(queued)} <bdi>{stoppedReason}</bdi>
        </p>
        {isRunning && (
          <progress
            aria-label={t.recovery.running}
            {...(isMeasured && { value: queued, max: queued + undelivered })}
          />
        )}
      </Notice>
      <Failure error={cancel.error} />
    </>
  );
}
