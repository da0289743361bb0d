import { useRef, useState } from 'react';
import { isPassing } from '../api/api-error.js';
import { useChange } from '../api/changes.js';
import { api, bodyOf } from '../api/client.js';
import { creationOf, type Draft } from './draft.js';

// Browsers offer `randomUUID` only over HTTPS.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

const send = (draft: Draft, key: string) =>
  bodyOf(
    api.POST('/v1/webhooks', { body: creationOf(draft), params: { header: { 'Idempotency-Key': key } } }),
  );

/** A try whose answer was lost may have worked, so the next one repeats its key. */
export function useCreation() {
  const key = useRef(newKey());
  const [created, setCreated] = useState<Awaited<ReturnType<typeof send>>>();
  const create = useChange((draft: Draft) =>
    send(draft, key.current).then(setCreated, (error: unknown) => {
      if (!isPassing(error)) key.current = newKey();
      throw error;
    }),
  );
  return { create, created };
}
