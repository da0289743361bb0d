import { useState } from 'react';
import { useNavigate, useOutletContext } from 'react-router';
import { confirmed, useChange } from '../api/changes.js';
import { api, bodyOf, byId } from '../api/client.js';
import type { Webhook } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { type NewSecret, SecretReveal } from '../secret/secret-reveal.js';
import { Writable } from '../session/writable.js';
import { Copyable } from '../ui/copy.js';
import { Chips, Facts } from '../ui/facts.js';
import { Field } from '../ui/field.js';
import { Modal, ModalForm } from '../ui/modal.js';
import { Moment } from '../ui/time.js';

function Summary({ webhook }: { webhook: Webhook }) {
  const t = useText();
  const { fields } = t;
  return (
    <Facts
      of={{
        [t.terms.webhookId]: <Copyable text={webhook.id} what={t.terms.webhookId} />,
        [fields.eventTypes]: webhook.eventTypes.includes('*') ? (
          t.editor.allTypes
        ) : (
          <Chips values={webhook.eventTypes} />
        ),
        [fields.products]: webhook.products.map((product) => t.products[product]).join(t.separator),
        [fields.domainScope]:
          webhook.domainScope === 'all' ? t.editor.allDomains : <Chips values={webhook.domains} />,
        [fields.inboundRoutes]: <Chips values={webhook.inboundRoutes} />,
        [fields.pauseThreshold]: t.health.pausesAt(webhook.pauseThreshold),
        [fields.autoResume]: webhook.autoResume ? t.on : t.off,
        [fields.rateLimit]: webhook.rateLimit === null ? t.editor.noLimit : t.perSecond(webhook.rateLimit),
        [fields.maxConcurrency]: t.number(webhook.maxConcurrency),
        [fields.headers]: webhook.headerNames.length > 0 ? <Chips values={webhook.headerNames} /> : t.none,
        [t.webhook.created]: <Moment at={webhook.createdAt} />,
        [t.webhook.updated]: <Moment at={webhook.updatedAt} />,
      }}
    />
  );
}

interface StepProps {
  step: 'rotate' | 'disable' | 'delete';
  take: (secret: string | undefined) => Promise<unknown>;
}

function Confirmation({ step, take }: StepProps) {
  const t = useText();
  const change = useChange(take);
  return (
    <ModalForm
      action={t.manage[step]}
      look="danger"
      change={change}
      onSubmit={(valueOf) => change.mutate(valueOf('secret'))}
    >
      {step === 'rotate' && (
        <Field label={t.fields.secret} hint={t.hints.secret}>
          {(control) => (
            <input {...control} name="secret" dir="ltr" autoComplete="off" placeholder="whsec_…" />
          )}
        </Field>
      )}
    </ModalForm>
  );
}

/** A change that is hard to take back, so it asks first. Each one, once made, takes its own row off the page. */
function Step({ step, take }: StepProps) {
  const { manage } = useText();
  const effect = manage[`${step}Effect`];
  return (
    <li className="entry">
      <div>
        <strong>{manage[step]}</strong>
        <p className="muted">{effect}</p>
      </div>
      <Modal
        trigger={manage[step]}
        look={step === 'delete' ? 'danger' : undefined}
        title={manage[`${step}Ask`]}
        description={effect}
      >
        {() => <Confirmation step={step} take={take} />}
      </Modal>
    </li>
  );
}

export function Settings() {
  const webhook = useOutletContext<Webhook>();
  const navigate = useNavigate();
  const [newSecret, setNewSecret] = useState<NewSecret>();
  const request = byId(webhook.id);

  const rotate = async (secret: string | undefined) =>
    setNewSecret(await bodyOf(api.POST('/v1/webhooks/{id}/rotate-secret', { ...request, body: { secret } })));
  const disable = () => confirmed(api.PATCH('/v1/webhooks/{id}', { ...request, body: { isActive: false } }));
  const remove = () => confirmed(api.DELETE('/v1/webhooks/{id}', request)).then(() => navigate('/webhooks'));

  if (newSecret) return <SecretReveal {...newSecret} onDone={() => setNewSecret(undefined)} />;
  return (
    <div className="halves">
      <div className="card padded">
        <Summary webhook={webhook} />
      </div>
      <Writable>
        <ul className="card">
          <Step step="rotate" take={rotate} />
          {webhook.isActive && <Step step="disable" take={disable} />}
          <Step step="delete" take={remove} />
        </ul>
      </Writable>
    </div>
  );
}
