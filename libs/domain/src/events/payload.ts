import { eventIdOf, eventKeyOf } from '../ids.js';
import { type Edit, splice, withMember } from '../json/edit.js';
import {
  type Child,
  childrenOf,
  isArray,
  isObject,
  memberNamed,
  membersOfRoot,
  nameOf,
  valueOf,
} from '../json/spans.js';
import { isoTime } from '../time.js';
import { CATALOGUE, type EventType } from './catalogue.js';
import type { Event } from './read-event.js';

const DATA_NAME = ',"data":';
const CLOSE = Buffer.from('}');

/** The request body but for its `event_id`: a JSON object that is the same for every webhook. */
export function payloadOf(event: Event, { test }: { test?: true } = {}): Buffer {
  const envelope = JSON.stringify({
    event_type: event.type,
    schema_version: CATALOGUE[event.type].schemaVersion,
    occurred_at: isoTime(event.occurredAt),
    product: event.product,
    domain: event.domain,
    test,
  });
  return Buffer.concat([Buffer.from(envelope.slice(0, -1) + DATA_NAME), event.data, CLOSE]);
}

export const bodyOf = (eventId: string, payload: Buffer) =>
  Buffer.concat([Buffer.from(`{"event_id":"${eventId}",`), payload.subarray(1)]);

/** Where `data` lies in a payload or body. */
function dataOf(body: Buffer): Child {
  const data = memberNamed(body, membersOfRoot(body), 'data');
  if (!data) throw new Error('A payload has no data');
  return data;
}

export function dataBytesOf(body: Buffer): Buffer {
  const { start, end } = dataOf(body);
  return body.subarray(start, end);
}

/** The start of a payload is enough, since `data` comes last. */
export function occurredAtOf(payload: Buffer): string {
  const envelope = payload.toString('utf8', 0, payload.indexOf(DATA_NAME));
  return (JSON.parse(`${envelope}}`) as { occurred_at: string }).occurred_at;
}

/** The body that a webhook gets for a stored event. Under any id but its usual one, that is a replay. */
export function storedBodyOf(webhookId: string, eventId: string, payload: Buffer): Buffer {
  const usualId = eventIdOf(eventKeyOf(eventId), webhookId);
  if (eventId === usualId) return bodyOf(eventId, payload);
  return bodyOf(eventId, withMember(payload, dataOf(payload).start, 'replay_of', usualId));
}

export const mayHaveAttachments = (type: EventType) => 'attachments' in CATALOGUE[type].data.shape;

export interface StoredFile {
  storageKey: string;
  filename: string | null;
  contentType: string | null;
}

/** Swaps each attachment's `storage_key` for a `download_url`, and leaves all other bytes as they were. */
export function withDownloadUrls(body: Buffer, urlOf: (file: StoredFile) => string): Buffer {
  const lists = childrenOf(body, dataOf(body).start).filter(
    (member) => nameOf(body, member) === 'attachments',
  );
  const edits = lists.flatMap((list) => {
    // Of repeated names only the last was validated, so the keys in the others may leave the store.
    const link = list === lists.at(-1) ? urlOf : () => null;
    return (isArray(body, list) ? childrenOf(body, list.start) : [])
      .filter((attachment) => isObject(body, attachment))
      .flatMap((attachment) => linkEdits(body, childrenOf(body, attachment.start), link));
  });
  return edits.length > 0 ? splice(body, edits) : body;
}

function linkEdits(body: Buffer, members: Child[], urlOf: (file: StoredFile) => string | null): Edit[] {
  const textOf = (name: string) => {
    const member = memberNamed(body, members, name);
    const value = member && valueOf(body, member);
    return typeof value === 'string' && value !== '' ? value : null;
  };
  const storageKey = textOf('storage_key');
  const url =
    storageKey && urlOf({ storageKey, filename: textOf('filename'), contentType: textOf('content_type') });
  // A repeated storage_key must not leak, and a producer's own download_url must not shadow ours.
  return members
    .filter((member) => ['storage_key', 'download_url'].includes(nameOf(body, member)))
    .map(({ nameStart, end }) => ({ start: nameStart, end, text: `"download_url":${JSON.stringify(url)}` }));
}
