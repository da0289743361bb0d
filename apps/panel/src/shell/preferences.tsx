import { SunMoon } from 'lucide-react';
import { setLanguage, useText } from '../i18n/language.js';

const THEME_KEY = 'mlnd.theme';
const { dataset } = document.documentElement;

dataset.theme = localStorage.getItem(THEME_KEY) ?? 'system';

/** Going back to the system's own theme also goes back to following it. */
function switchTheme(): void {
  const [system, other] = matchMedia('(prefers-color-scheme: dark)').matches
    ? ['dark', 'light']
    : ['light', 'dark'];
  const shown = dataset.theme === 'system' ? system : dataset.theme;
  dataset.theme = shown === system ? other : 'system';
  localStorage.setItem(THEME_KEY, dataset.theme);
}

export function Preferences() {
  const t = useText();
  const [other, name] = t.language === 'en' ? (['fa', 'فارسی'] as const) : (['en', 'English'] as const);
  return (
    <>
      <button className="button quiet" lang={other} onClick={() => setLanguage(other)}>
        {name}
      </button>
      <button className="button quiet" aria-label={t.nav.theme} title={t.nav.theme} onClick={switchTheme}>
        <SunMoon />
      </button>
    </>
  );
}
