import { useSyncExternalStore } from 'react';

/** A value that lives outside React, with a hook that follows it. */
export function createStore<Value>(value: Value) {
  const changes = new EventTarget();
  const get = () => value;

  function subscribe(listener: () => void) {
    changes.addEventListener('change', listener);
    return () => changes.removeEventListener('change', listener);
  }

  function set(next: Value) {
    value = next;
    changes.dispatchEvent(new Event('change'));
  }

  return { get, set, useValue: () => useSyncExternalStore(subscribe, get) };
}
