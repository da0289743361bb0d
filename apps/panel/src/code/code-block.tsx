import { memo, useState } from 'react';
import { useText } from '../i18n/language.js';
import { CopyButton } from '../ui/copy.js';
import { firstOf, tokensOf } from './json-tokens.js';

const CHARACTERS_AT_ONCE = 20_000;

interface CodeBlockProps {
  title: string;
  text: string;
  /** Prose runs in its own direction, and the others left to right. A program's lines are not wrapped. */
  format: 'json' | 'plain' | 'program' | 'prose';
}

/** Text of any length and origin, only ever as text. Copy takes all of it, exactly as it is. */
export const CodeBlock = memo(function CodeBlock({ title, text, format }: CodeBlockProps) {
  const t = useText();
  const [length, setLength] = useState(CHARACTERS_AT_ONCE);
  const { shown, hasMore } = firstOf(format === 'json' ? tokensOf(text) : [{ kind: 'plain', text }], length);

  return (
    <figure className="code-block" aria-label={title}>
      <figcaption>
        {title} <CopyButton text={text} what={title} />
      </figcaption>
      <pre className={format} dir={format === 'prose' ? 'auto' : 'ltr'} tabIndex={0}>
        {shown.map(({ kind, text: part }, index) =>
          kind === 'plain' ? (
            part
          ) : (
            <span key={index} className={kind}>
              {part}
            </span>
          ),
        )}
      </pre>
      {hasMore && (
        <button className="card-action" onClick={() => setLength(length + CHARACTERS_AT_ONCE)}>
          {t.states.more}
        </button>
      )}
    </figure>
  );
});
