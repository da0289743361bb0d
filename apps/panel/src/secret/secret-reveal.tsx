import { Tabs } from '@base-ui/react/tabs';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { applied } from '../api/changes.js';
import { CodeBlock } from '../code/code-block.js';
import { useText } from '../i18n/language.js';
import { Copyable } from '../ui/copy.js';
import { Failure, Notice } from '../ui/states.js';
import { VERIFIERS } from './verifiers.js';

export interface NewSecret {
  secret?: string;
  /** Given when the change was not confirmed in time. */
  commandId?: string;
}

/** The secret is shown without waiting for this: it cannot be asked for again. */
function Confirmation({ commandId }: { commandId: string }) {
  const t = useText();
  const { isPending, error } = useQuery({
    queryKey: ['command', commandId],
    queryFn: () => applied(commandId),
  });
  return isPending ? <Notice tone="info" title={t.secret.unconfirmed} /> : <Failure error={error} />;
}

export function SecretReveal({ secret = '', commandId, onDone }: NewSecret & { onDone: () => void }) {
  const t = useText();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  return (
    <section className="card padded stack roomy narrow">
      <div className="stack">
        <h2 ref={heading} tabIndex={-1}>
          {t.secret.title}
        </h2>
        <div className="secret">
          <Copyable text={secret} what={t.fields.secret} />
        </div>
        {commandId && <Confirmation commandId={commandId} />}
        <Notice tone="warning" title={t.secret.once}>
          {t.secret.lost}
        </Notice>
      </div>
      <Tabs.Root className="stack">
        <div className="stack tight">
          <h2>{t.secret.verifier}</h2>
          <p className="muted">{t.secret.verifierHint}</p>
        </div>
        <Tabs.List className="tabs ruled" dir="ltr" aria-label={t.secret.code}>
          {Object.keys(VERIFIERS).map((language, index) => (
            <Tabs.Tab key={language} value={index}>
              {language}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {Object.entries(VERIFIERS).map(([language, code], index) => (
          <Tabs.Panel key={language} value={index} tabIndex={-1}>
            <CodeBlock title={t.secret.code} text={code} format="program" />
          </Tabs.Panel>
        ))}
      </Tabs.Root>
      <div className="row end">
        <button className="button primary" onClick={onDone}>
          {t.secret.saved}
        </button>
      </div>
    </section>
  );
}
