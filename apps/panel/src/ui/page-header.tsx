import { ChevronLeft } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'react-router';

interface PageHeaderProps {
  title: string;
  badge?: ReactNode;
  intro?: ReactNode;
  back?: { to: string; label: string };
  /** The page's actions. */
  children?: ReactNode;
}

/** Names the page, and takes the focus as a page load would, so that Tab goes on from here. */
export function PageHeader({ title, badge, intro, back, children }: PageHeaderProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    document.title = `${title} · MailLand`;
  }, [title]);

  return (
    <div className="page-header">
      <div className="page-title">
        {back && (
          <Link className="back" to={back.to}>
            <ChevronLeft className="directional" />
            <bdi className="clipped">{back.label}</bdi>
          </Link>
        )}
        <div className="row">
          <h1 ref={heading} tabIndex={-1}>
            <bdi>{title}</bdi>
          </h1>
          {badge}
        </div>
        {intro && <div className="muted">{intro}</div>}
      </div>
      {children && <div className="row">{children}</div>}
    </div>
  );
}
