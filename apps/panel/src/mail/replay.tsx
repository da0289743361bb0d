import { Link } from 'react-router';
import { confirmed, useChange } from '../api/changes.js';
import { api } from '../api/client.js';
import { useWebhooks } from '../api/queries.js';
import { useText } from '../i18n/language.js';
import { toDelivery } from '../links.js';
import { Field, Options } from '../ui/field.js';
import { Modal, ModalForm } from '../ui/modal.js';
import { Notice } from '../ui/states.js';
import { nameOf } from '../webhooks/health.js';

function ReplayForm({ messageId }: { messageId: string }) {
  const t = useText();
  const active = useWebhooks().data?.filter(({ isActive }) => isActive);
  const replay = useChange((webhookId: string) =>
    confirmed(
      api.POST('/v1/inbound/{messageId}/replay', { params: { path: { messageId } }, body: { webhookId } }),
    ),
  );

  return (
    <ModalForm
      action={t.inbound.replay}
      change={replay}
      onSubmit={(valueOf) => replay.mutate(valueOf('webhookId') ?? '')}
    >
      <Field label={t.terms.webhook} hint={active?.length === 0 ? t.inbound.noActive : undefined}>
        {(control) => (
          <select {...control} name="webhookId" required>
            <Options
              labels={Object.fromEntries(
                active?.map((webhook) => [webhook.id, `${nameOf(webhook)} · ${webhook.url}`]) ?? [],
              )}
            />
          </select>
        )}
      </Field>
      {replay.data && (
        <Notice tone="good" title={t.inbound.replayed}>
          <Link to={toDelivery(replay.data.webhookId, replay.data.eventId)}>{t.inbound.follow}</Link>
        </Notice>
      )}
    </ModalForm>
  );
}

export function Replay({ messageId }: { messageId: string }) {
  const { inbound } = useText();
  return (
    <Modal trigger={inbound.replay} title={inbound.replayTitle} description={inbound.replayEffect}>
      {() => <ReplayForm messageId={messageId} />}
    </Modal>
  );
}
