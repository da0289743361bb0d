import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'react-router';
import { useText } from '../i18n/language.js';

interface PaneProps {
  label: string;
  /** Given when the reader opened it. It then takes the focus, and hands it back on closing. */
  closeTo?: string;
  children: ReactNode;
}

/** The detail beside a list. On a narrow screen it takes the list's place. */
export function Pane({ label, closeTo, children }: PaneProps) {
  const t = useText();
  const pane = useRef<HTMLElement>(null);
  const isOpened = closeTo !== undefined;

  useEffect(() => {
    if (!isOpened) return undefined;
    const opener = document.activeElement as HTMLElement | null;
    const isBesideList = pane.current?.previousElementSibling?.checkVisibility();
    pane.current?.focus({ preventScroll: isBesideList });
    if (!isBesideList) pane.current?.scrollIntoView();
    return () => {
      if (document.activeElement === document.body) opener?.focus({ preventScroll: isBesideList });
    };
  }, [isOpened]);

  return (
    <section ref={pane} className="pane card padded stack" aria-label={label} tabIndex={-1}>
      {closeTo && (
        <Link className="button quiet pane-close" to={closeTo} aria-label={t.close} preventScrollReset>
          <X />
        </Link>
      )}
      {children}
    </section>
  );
}
