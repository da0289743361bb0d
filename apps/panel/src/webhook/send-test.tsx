import { applied, useChange } from '../api/changes.js';
import { api, bodyOf, byId } from '../api/client.js';
import { useAvailableTypes } from '../api/queries.js';
import type { Schemas, Webhook } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { Field, Options, selfLabelled } from '../ui/field.js';
import { Modal, ModalForm } from '../ui/modal.js';
import { Notice } from '../ui/states.js';

/** A result that came late, by way of its command, does not say whether real events would arrive. */
type Result = NonNullable<Schemas['Command']['test']> & Partial<Schemas['TestResult']>;

async function sendTest(id: string, body: Schemas['TestRequest']): Promise<Result | null> {
  const answer = await bodyOf(api.POST('/v1/webhooks/{id}/test', { ...byId(id), body }));
  return 'commandId' in answer ? (await applied(answer.commandId)).test : answer;
}

function TestResult({ success, statusCode, errorMessage, responseTimeMs, wouldReceive, reason }: Result) {
  const t = useText();
  return (
    <>
      <Notice tone={success ? 'good' : 'bad'} title={success ? t.test.accepted : t.test.failed}>
        <bdi dir="ltr">{[statusCode, errorMessage].filter(Boolean).join(' ')}</bdi>
        {t.separator}
        {t.milliseconds(responseTimeMs)}
      </Notice>
      {wouldReceive !== undefined && (
        <Notice
          tone={wouldReceive ? 'neutral' : 'warning'}
          title={wouldReceive ? t.test.wouldReceive : t.test.wouldNot}
        >
          {reason && <bdi>{reason}</bdi>}
        </Notice>
      )}
    </>
  );
}

function TestForm({ id }: { id: string }) {
  const t = useText();
  const types = useAvailableTypes();
  const test = useChange((request: Schemas['TestRequest']) => sendTest(id, request));
  const automatic = { '': t.test.automatic };

  return (
    <ModalForm
      action={t.test.send}
      change={test}
      onSubmit={(valueOf) =>
        test.mutate({
          eventType: valueOf('eventType'),
          product: valueOf('product'),
          domain: valueOf('domain'),
        } as Schemas['TestRequest'])
      }
    >
      <Field label={t.terms.eventType}>
        {(control) => (
          <select {...control} name="eventType">
            <Options labels={{ ...automatic, ...selfLabelled(types) }} />
          </select>
        )}
      </Field>
      <div className="columns">
        <Field label={t.terms.product}>
          {(control) => (
            <select {...control} name="product">
              <Options labels={{ ...automatic, ...t.products }} />
            </select>
          )}
        </Field>
        <Field label={t.terms.domain}>
          {(control) => <input {...control} name="domain" dir="ltr" placeholder={t.test.automatic} />}
        </Field>
      </div>
      {test.data && <TestResult {...test.data} />}
    </ModalForm>
  );
}

export function SendTest({ webhook }: { webhook: Webhook }) {
  const t = useText();
  return (
    <Modal trigger={t.test.send} look="primary" title={t.test.title} description={t.test.intro}>
      {() => <TestForm id={webhook.id} />}
    </Modal>
  );
}
