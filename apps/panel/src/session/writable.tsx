import type { ReactNode } from 'react';
import { session } from './session.js';

/** Shows its children only to a token that may change things. */
export function Writable({ children, otherwise }: { children: ReactNode; otherwise?: ReactNode }) {
  return session.useValue()?.canWrite ? children : otherwise;
}
