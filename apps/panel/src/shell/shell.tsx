import { Bell, Braces, Inbox, LogOut, Send, Webhook } from 'lucide-react';
import { Activity } from 'react';
import { NavLink, Outlet, ScrollRestoration } from 'react-router';
import { useText } from '../i18n/language.js';
import { UnreadCount } from '../notifications/unread-count.js';
import { session, signOut } from '../session/session.js';
import { SignIn } from '../session/sign-in.js';
import { Badge } from '../ui/badge.js';
import logo from './logo.svg';
import { Preferences } from './preferences.js';

export function Shell() {
  const t = useText();
  const current = session.useValue();
  const isSignedIn = current !== undefined && current.refusal === undefined;

  return (
    <>
      <header className="top-bar">
        <span className="brand">
          <img src={logo} alt="" width="24" height="24" />
          <span>MailLand</span>
        </span>
        {isSignedIn && (
          <nav className="tabs" aria-label={t.nav.sections} key={current.tenantId}>
            <NavLink to="/webhooks">
              <Webhook /> {t.nav.webhooks}
            </NavLink>
            <NavLink to="/messages">
              <Send /> {t.nav.messages}
            </NavLink>
            <NavLink to="/inbound">
              <Inbox /> {t.nav.inbound}
            </NavLink>
            <NavLink to="/event-types">
              <Braces /> {t.nav.catalogue}
            </NavLink>
            <NavLink to="/notifications">
              <Bell /> {t.nav.notifications} <UnreadCount />
            </NavLink>
          </nav>
        )}
        <div className="account">
          {isSignedIn && <bdi className="tenant clipped">{current.tenantId}</bdi>}
          {isSignedIn && !current.canWrite && <Badge tone="neutral">{t.session.readOnly}</Badge>}
          <Preferences />
          {current && (
            <button
              className="button quiet"
              aria-label={t.session.signOut}
              title={t.session.signOut}
              onClick={signOut}
            >
              <LogOut className="directional" />
            </button>
          )}
        </div>
      </header>
      {!isSignedIn && <SignIn refusal={current?.refusal} />}
      {/* Hidden, not removed: a half-filled form outlasts its token. */}
      {current && (
        <Activity key={current.tenantId} mode={isSignedIn ? 'visible' : 'hidden'}>
          <main className="page">
            <Outlet />
          </main>
        </Activity>
      )}
      <ScrollRestoration />
    </>
  );
}
