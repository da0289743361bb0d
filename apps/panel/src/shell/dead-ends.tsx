import { Link } from 'react-router';
import { useText } from '../i18n/language.js';
import { Empty } from '../ui/states.js';

export function NotFound() {
  const t = useText();
  return (
    <Empty title={t.states.noPage}>
      <Link to="/webhooks">{t.nav.webhooks}</Link>
    </Empty>
  );
}

/** Mostly met after an upgrade, when the view's script has another name. */
export function Crash() {
  const t = useText();
  return (
    <Empty title={t.states.crashed}>
      <button className="button" onClick={() => location.reload()}>
        {t.states.reload}
      </button>
    </Empty>
  );
}
