import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { useText } from '../i18n/language.js';

const SHOWN_MS = 2000;

export function CopyButton({ text, what }: { text: string; what: string }) {
  const t = useText();
  const [result, setResult] = useState<'done' | 'failed'>();

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setResult('done');
    } catch {
      // Browsers offer no clipboard to a page on plain HTTP, except on loopback.
      setResult('failed');
    }
    setTimeout(() => setResult(undefined), SHOWN_MS);
  }

  return (
    <span className="copy">
      <button
        type="button"
        aria-label={t.copy.action(what)}
        title={t.copy.action(what)}
        onClick={() => void copy()}
      >
        {result === 'done' ? <Check /> : <Copy />}
      </button>
      <output className={result === 'failed' ? 'small' : 'unseen'}>{result && t.copy[result]}</output>
    </span>
  );
}

export const Copyable = ({ text, what }: { text: string; what: string }) => (
  <span className="copyable">
    <code>{text}</code>
    <CopyButton text={text} what={what} />
  </span>
);
