import { useState } from 'react';
import { useText } from '../i18n/language.js';
import { Field } from '../ui/field.js';
import { PageHeader } from '../ui/page-header.js';
import { Notice } from '../ui/states.js';
import { signIn } from './session.js';

export function SignIn({ refusal }: { refusal?: string }) {
  const t = useText();
  const [token, setToken] = useState('');
  const [isMalformed, setMalformed] = useState(false);

  return (
    <main className="sign-in">
      <form
        className="card padded stack"
        onSubmit={(event) => {
          event.preventDefault();
          setMalformed(!signIn(token));
        }}
      >
        <PageHeader title={refusal ? t.session.again : t.session.title} />
        {refusal && (
          <Notice tone="warning" title={<bdi>{refusal}</bdi>}>
            {t.session.samePlace}
          </Notice>
        )}
        <Field
          label={t.session.token}
          hint={t.session.hint}
          error={isMalformed ? t.session.malformed : undefined}
        >
          {(control) => (
            <input
              {...control}
              type="password"
              dir="ltr"
              autoComplete="off"
              required
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
          )}
        </Field>
        <button className="button primary">{t.session.signIn}</button>
        <p className="muted small">
          {t.session.operator}
          <br />
          <code>mlnd token --tenant ID</code>
        </p>
      </form>
    </main>
  );
}
