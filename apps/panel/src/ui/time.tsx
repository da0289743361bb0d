import { useText } from '../i18n/language.js';
import { createStore } from '../store.js';

const clock = createStore(Date.now());
setInterval(() => clock.set(Date.now()), 1000);

export const useNow = clock.useValue;

/** In the reader's zone. Its tooltip has UTC, to compare with a server's logs. */
export const Moment = ({ at }: { at: string }) => (
  <time dateTime={at} title={at}>
    {useText().moment(at)}
  </time>
);

export const Relative = ({ at }: { at: string }) => (
  <time dateTime={at} title={at} aria-live="off">
    {useText().relative(at, useNow())}
  </time>
);
