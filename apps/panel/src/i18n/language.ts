import { createStore } from '../store.js';
import { en } from './en.js';
import { fa } from './fa.js';

const STORAGE_KEY = 'mlnd.language';

const text = createStore(en);

/** The strings and formats of the chosen language. */
export const useText = text.useValue;

function show(language: string): void {
  const isPersian = /^fa\b/.test(language);
  Object.assign(
    document.documentElement,
    isPersian ? { lang: 'fa', dir: 'rtl' } : { lang: 'en', dir: 'ltr' },
  );
  text.set(isPersian ? fa : en);
}

export function setLanguage(language: 'en' | 'fa'): void {
  localStorage.setItem(STORAGE_KEY, language);
  show(language);
}

show(localStorage.getItem(STORAGE_KEY) ?? navigator.language);
