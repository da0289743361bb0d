import { useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import { confirmed, useChange } from '../api/changes.js';
import { api, byId } from '../api/client.js';
import { useWebhook } from '../api/queries.js';
import { queryClient } from '../api/query-client.js';
import type { Webhook } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { toWebhook } from '../links.js';
import { type NewSecret, SecretReveal } from '../secret/secret-reveal.js';
import { PageHeader } from '../ui/page-header.js';
import { Loaded, Notice } from '../ui/states.js';
import { nameOf } from '../webhooks/health.js';
import { type Draft, draftOf, NEW_DRAFT, patchOf } from './draft.js';
import { useCreation } from './use-creation.js';
import { WebhookForm } from './webhook-form.js';

function Created({ id, ...shown }: NewSecret & { id: string }) {
  const t = useText();
  const navigate = useNavigate();
  const goTo = (path: string) => () => void navigate(path, { replace: true });
  if (shown.secret) return <SecretReveal {...shown} onDone={goTo(toWebhook(id))} />;

  const toSettings = (
    <button className="button primary" onClick={goTo(`${toWebhook(id)}/settings`)}>
      {t.webhook.settings}
    </button>
  );
  return (
    <Notice tone="warning" title={t.secret.createdBefore} actions={toSettings}>
      {t.secret.neverShown}
    </Notice>
  );
}

export function CreatePage() {
  const t = useText();
  const { create, created } = useCreation();

  return (
    <div className="narrow stack">
      <PageHeader back={{ to: '/webhooks', label: t.nav.webhooks }} title={t.list.add} />
      {created ? (
        <Created {...created} id={'id' in created ? created.id : created.webhookId} />
      ) : (
        <WebhookForm initial={NEW_DRAFT} isNew save={create} cancelTo="/webhooks" />
      )}
    </div>
  );
}

function Edit({ webhook }: { webhook: Webhook }) {
  const t = useText();
  const navigate = useNavigate();
  const [initial] = useState(() => draftOf(webhook));
  const path = toWebhook(webhook.id);
  const update = useChange(async (draft: Draft) => {
    await confirmed(api.PATCH('/v1/webhooks/{id}', { ...byId(webhook.id), body: patchOf(initial, draft) }));
    await queryClient.invalidateQueries({ queryKey: ['webhook'] });
    await navigate(`${path}/settings`);
  });

  return (
    <div className="narrow stack">
      <PageHeader back={{ to: path, label: nameOf(webhook) }} title={t.editor.editTitle} />
      <WebhookForm initial={initial} isNew={false} save={update} cancelTo={path} />
    </div>
  );
}

export function EditPage() {
  const { webhookId = '' } = useParams();
  return (
    <Loaded query={useWebhook(webhookId)}>{(webhook) => <Edit key={webhook.id} webhook={webhook} />}</Loaded>
  );
}
