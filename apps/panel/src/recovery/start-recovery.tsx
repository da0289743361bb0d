import { confirmed, useChange } from '../api/changes.js';
import { api, byId } from '../api/client.js';
import type { Schemas } from '../api/types.js';
import { fromLocalInput } from '../filters/local-time.js';
import { useText } from '../i18n/language.js';
import { Choice, Field } from '../ui/field.js';
import { Modal, ModalForm } from '../ui/modal.js';

const BOUNDS = ['since', 'until'] as const;

function RecoveryForm({ id, onStarted }: { id: string; onStarted: () => void }) {
  const t = useText();
  const start = useChange((body: Schemas['RecoveryRequest']) =>
    confirmed(api.POST('/v1/webhooks/{id}/recover', { ...byId(id), body })).then(onStarted),
  );

  return (
    <ModalForm
      action={t.recovery.start}
      change={start}
      onSubmit={(valueOf) => {
        const [since, until] = BOUNDS.map(valueOf).map((time) => time && fromLocalInput(time));
        start.mutate({ since, until, includeDelivered: valueOf('includeDelivered') !== undefined });
      }}
    >
      <div className="columns">
        {BOUNDS.map((name) => (
          <Field key={name} label={t.terms[name]}>
            {(control) => <input {...control} name={name} type="datetime-local" dir="ltr" />}
          </Field>
        ))}
      </div>
      <Choice name="includeDelivered">{t.recovery.includeDelivered}</Choice>
    </ModalForm>
  );
}

export function StartRecovery({ id }: { id: string }) {
  const { recovery } = useText();
  return (
    <Modal trigger={recovery.start} title={recovery.start} description={recovery.intro}>
      {(close) => <RecoveryForm id={id} onStarted={close} />}
    </Modal>
  );
}
