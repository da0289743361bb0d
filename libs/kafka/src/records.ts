import type {
  Attempt,
  Change,
  Command,
  CommandResult,
  DeadLetter,
  Delivery,
  Notice,
  TierTopic,
  WaitingDelivery,
} from '@mlnd/domain';
import { OperatorError } from '@mlnd/runtime';
import type { Topic } from './topics.js';

// A record of ours is one line of JSON, its head, and then the payload's bytes as they are.
const FORMAT_VERSION = 1;
const OPENING = `{"v":${FORMAT_VERSION},`;
const NEWLINE = 0x0a;

/** The head of each topic's records. */
export interface Heads extends Record<TierTopic, WaitingDelivery> {
  commands: Command;
  deliveries: Delivery;
  attempts: Attempt | CommandResult;
  webhooks: Change;
  notifications: Notice;
  'events.dead': DeadLetter;
}

/** A record as Kafka holds it. */
export interface LogRecord {
  topic: Topic;
  partition: number;
  offset: number;
  timestamp: number;
  key: string | null;
  value: Buffer | null;
  /** Set if it stands in for a whole batch that was too large to read. It says so, and has no value. */
  unreadable?: string | undefined;
}

export function encodeRecord(head: object, payload?: Buffer): Buffer {
  const line = `${OPENING}${JSON.stringify(head).slice(1)}\n`;
  const value = Buffer.allocUnsafe(Buffer.byteLength(line) + (payload?.length ?? 0));
  const headBytes = value.write(line);
  payload?.copy(value, headBytes);
  return value;
}

/** The payload is a view into the record. One that this release cannot read stops the role: it is never skipped. */
export function decodeRecord<Name extends keyof Heads>(
  record: LogRecord,
): { head: Heads[Name]; payload: Buffer } {
  try {
    const value = record.value ?? Buffer.alloc(0);
    const headBytes = value.indexOf(NEWLINE) + 1;
    const line = value.toString('utf8', 0, headBytes);
    if (line.startsWith(OPENING)) {
      return {
        head: JSON.parse(`{${line.slice(OPENING.length)}`) as Heads[Name],
        payload: value.subarray(headBytes),
      };
    }
  } catch {
    // Reported below, without the parser's message, which would quote the record.
  }
  throw new OperatorError(
    `The record at offset ${record.offset} of ${record.topic}/${record.partition} is not in format ${FORMAT_VERSION}: ` +
      'it is from a newer release, or another program writes to this topic',
  );
}
