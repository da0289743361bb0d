import { MAX_EVENT_BYTES } from './read-event.js';

/** A record that breaks the rules, and where it was. Its bytes follow it on `events.dead`. */
export interface DeadLetter {
  reason: string;
  origin: { topic: string; partition: number; offset: number; timestamp: number };
  /** The record's whole size; at most `MAX_DEAD_LETTER_BYTES` of it are kept. */
  size: number;
}

export const MAX_DEAD_LETTER_BYTES = 2 * MAX_EVENT_BYTES;
