import { type AvailableTypes, childrenOf, readEvent } from '@mlnd/domain';
import { invalid } from '../http/problem.js';
import { jsonOf } from '../http/validation.pipe.js';

export const MAX_EVENTS = 1000;

const [OPEN_ARRAY, OPEN_OBJECT] = [0x5b, 0x7b];

/** The bytes of each event in a request's body. Throws a 400 for the first that the router would reject. */
export function eventsIn(body: Buffer, available: AvailableTypes, now: number): Buffer[] {
  const elements = elementsOf(body);
  const events = elements ?? [body];
  for (const [index, bytes] of events.entries()) {
    const reading = readEvent(bytes, now, available);
    if (reading.kind !== 'invalid') continue;

    const { field, message } = reading;
    const path = [elements && `[${index}]`, field !== 'event' && field].filter(Boolean).join('.');
    throw invalid(path || 'body', message.slice(field.length + 1));
  }
  return events;
}

/** Nothing, unless the body is an array. A lone event is not parsed here, so that it is parsed only once. */
function elementsOf(body: Buffer): Buffer[] | undefined {
  const open = body.findIndex((byte) => byte === OPEN_ARRAY || byte === OPEN_OBJECT);
  const list = body[open] === OPEN_ARRAY && jsonOf(body);
  if (!Array.isArray(list)) return undefined;
  if (list.length > MAX_EVENTS)
    throw invalid('body', `may hold at most ${MAX_EVENTS} events, not ${list.length}`);
  return childrenOf(body, open).map(({ start, end }) => body.subarray(start, end));
}
