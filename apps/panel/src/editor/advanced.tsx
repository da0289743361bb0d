import { Plus, X } from 'lucide-react';
import { useText } from '../i18n/language.js';
import { Choice, FieldGroup } from '../ui/field.js';
import type { Editing, HeaderRow } from './draft.js';
import { DraftInput } from './draft-input.js';

const NEW_ROW: HeaderRow = { name: '', value: '', isStored: false };

function Headers({ draft: { headers }, change, errorOf }: Editing) {
  const t = useText();
  return (
    <FieldGroup label={t.fields.headers} hint={t.hints.headers} error={errorOf('headers')}>
      {headers.map((row, index) => {
        const bound = (part: 'name' | 'value') => ({
          dir: 'ltr',
          autoComplete: 'off',
          value: row[part],
          onChange: ({ target }: { target: HTMLInputElement }) =>
            change({ headers: headers.with(index, { ...row, [part]: target.value }) }),
        });
        return (
          <div key={index} className="header-row">
            <input
              {...bound('name')}
              aria-label={t.editor.headerName}
              placeholder="X-Api-Key"
              readOnly={row.isStored}
            />
            <input
              {...bound('value')}
              aria-label={t.editor.headerValue}
              placeholder={row.isStored ? t.editor.unchanged : t.editor.headerValue}
            />
            <button
              type="button"
              className="button quiet"
              aria-label={t.editor.removeHeader}
              onClick={() => change({ headers: headers.toSpliced(index, 1) })}
            >
              <X />
            </button>
          </div>
        );
      })}
      <div>
        <button type="button" className="button" onClick={() => change({ headers: [...headers, NEW_ROW] })}>
          <Plus /> {t.editor.addHeader}
        </button>
      </div>
    </FieldGroup>
  );
}

/** The settings that few webhooks need. */
export function Advanced({ isNew, ...editing }: Editing & { isNew: boolean }) {
  const t = useText();
  const { draft, change } = editing;
  return (
    <details className="advanced">
      <summary>{t.editor.advanced}</summary>
      <div className="stack roomy">
        <div className="columns">
          <DraftInput {...editing} name="pauseThreshold" type="number" min={1} required />
          <DraftInput {...editing} name="rateLimit" type="number" placeholder={t.editor.noLimit} />
          <DraftInput {...editing} name="maxConcurrency" type="number" required />
        </div>
        <Choice
          checked={draft.autoResume}
          onChange={({ target }) => change({ autoResume: target.checked })}
          hint={t.hints.autoResume}
        >
          {t.fields.autoResume}
        </Choice>
        <DraftInput {...editing} name="inboundRoutes" isMultiline />
        <Headers {...editing} />
        {isNew && <DraftInput {...editing} name="secret" placeholder="whsec_…" />}
      </div>
    </details>
  );
}
