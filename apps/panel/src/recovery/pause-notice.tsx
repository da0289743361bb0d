import { confirmed, useChange } from '../api/changes.js';
import { api, byId } from '../api/client.js';
import type { Webhook } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { Writable } from '../session/writable.js';
import { MAX_UNDELIVERED } from '../stats/use-stats.js';
import { Action } from '../ui/action.js';
import { Failure, Notice } from '../ui/states.js';
import { Moment, Relative } from '../ui/time.js';

export function PauseNotice({ webhook, undelivered }: { webhook: Webhook; undelivered?: number }) {
  const { pause, separator } = useText();
  const { id, pausedAt, pausedReason, autoResume } = webhook;
  const resume = useChange((recover: boolean) =>
    confirmed(api.POST('/v1/webhooks/{id}/resume', { ...byId(id), body: { recover } })),
  );

  // Both are offered even at a count of 0, since the count is some seconds old.
  const actions = (
    <Writable>
      <Action isBusy={resume.isPending} onClick={() => resume.mutate(false)}>
        {pause.resumeOnly}
      </Action>
      <Action look="primary" isBusy={resume.isPending} onClick={() => resume.mutate(true)}>
        {pause.resumeAndSend}
      </Action>
    </Writable>
  );
  const title = pausedAt ? (
    <>
      {pause.paused}
      {separator}
      <Relative at={pausedAt} /> (<Moment at={pausedAt} />)
    </>
  ) : (
    pause.disabled
  );

  return (
    <>
      <Notice tone={pausedAt ? 'bad' : 'neutral'} title={title} actions={actions}>
        {pausedReason && (
          <p>
            <bdi>{pausedReason}</bdi>
          </p>
        )}
        <p>
          {undelivered !== undefined && pause.undelivered(undelivered, undelivered >= MAX_UNDELIVERED)}{' '}
          {pausedAt && autoResume ? pause.automatic : pause.advice}
        </p>
      </Notice>
      <Failure error={resume.error} />
    </>
  );
}
