import { useEffect, useRef, useState } from 'react';
import { Link } from 'react-router';
import { fieldOf } from '../api/api-error.js';
import { useText } from '../i18n/language.js';
import { Writable } from '../session/writable.js';
import { Action } from '../ui/action.js';
import { Failure, Notice } from '../ui/states.js';
import { Advanced } from './advanced.js';
import type { Draft, Editing } from './draft.js';
import { DraftInput } from './draft-input.js';
import { Domains, EventTypes, Products } from './subscription.js';

interface WebhookFormProps {
  initial: Draft;
  isNew: boolean;
  save: { mutate: (draft: Draft) => void; isPending: boolean; error: Error | null };
  cancelTo: string;
}

const unfold = (element?: Element | null) => element?.closest('details')?.setAttribute('open', '');

export function WebhookForm({ initial, isNew, save, cancelTo }: WebhookFormProps) {
  const t = useText();
  const form = useRef<HTMLFormElement>(null);
  const [draft, setDraft] = useState(initial);
  const { error } = save;
  const blamed = fieldOf(error) ?? '';
  // Beside its field, an error need not start with the API's name for it.
  const editing: Editing = {
    draft,
    change: (changes) => setDraft({ ...draft, ...changes }),
    errorOf: (field) => (field === blamed ? error?.message.replace(`${field} `, '') : undefined),
  };

  useEffect(() => {
    const field = error && form.current?.querySelector('.field-error')?.closest('.field');
    unfold(field);
    field?.querySelector<HTMLElement>('input, textarea, button')?.focus();
    field?.scrollIntoView({ block: 'nearest' });
  }, [error]);

  return (
    <Writable otherwise={<Notice tone="neutral" title={t.session.cannotWrite} />}>
      <form
        ref={form}
        className="card padded stack roomy"
        onInvalid={({ target }) => unfold(target as Element)}
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(draft);
        }}
      >
        <DraftInput
          {...editing}
          name="url"
          inputMode="url"
          required
          placeholder="https://example.com/webhooks"
        />
        <DraftInput {...editing} name="description" dir="auto" />
        <EventTypes {...editing} />
        <Products {...editing} />
        <Domains {...editing} />
        <Advanced {...editing} isNew={isNew} />
        {!Object.hasOwn(t.fields, blamed) && <Failure error={error} />}
        <div className="row end">
          <Link className="button" to={cancelTo}>
            {t.cancel}
          </Link>
          <Action look="primary" isBusy={save.isPending}>
            {isNew ? t.editor.create : t.editor.save}
          </Action>
        </div>
      </form>
    </Writable>
  );
}
