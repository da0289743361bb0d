import { randomBytes, randomInt } from 'node:crypto';

/** What is the same for every system. Each adapter puts it in its own envelope. */
export interface BenchEvent {
  id: string;
  tenantId: string;
  type: 'message.delivered' | 'inbound.received';
  /** A JSON object. */
  data: string;
}

export interface EventShape {
  /** With the envelope. */
  eventBytes?: number;
  /** Makes it inbound mail. */
  attachments?: number;
}

export const EVENT_BYTES = 1100;
const ENVELOPE_BYTES = 150;

// An id is eight scattered digits and then the serial number. It opens `data`, where the receiver finds it unparsed.
const ID_MARK = '"message_id":"';
const [SCATTERED_DIGITS, SERIAL_DIGITS] = [8, 10];

// Slices of one long text cost nothing to make, differ from each other, and compress about as prose does.
const WORDS = Array.from({ length: 4096 }, () => randomBytes(6).toString('base64url').slice(randomInt(6)));
const TEXT = Array.from({ length: 400_000 }, () => WORDS[randomInt(WORDS.length)]).join(' ');

const attachment = (id: string, index: number) =>
  `{"id":"a${index}","filename":"invoice-${index}.pdf","content_type":"application/pdf","size":48213,"storage_key":"${id}/${index}"}`;

function fieldsOf(id: string, attachments: number): string {
  if (attachments === 0) return '"state_version":1';
  const list = Array.from({ length: attachments }, (_, index) => attachment(id, index));
  return `"to":["support@mail.acme.example"],"attachments":[${list.join()}]`;
}

export function makeEvent(serial: number, tenantId: string, shape: EventShape): BenchEvent {
  const { eventBytes = EVENT_BYTES, attachments = 0 } = shape;
  // Real ids arrive in no order, which costs an index more than a counter would.
  const scattered = (Math.imul(serial, 0x9e3779b1) >>> 0).toString(16).padStart(SCATTERED_DIGITS, '0');
  const id = `${scattered}${String(serial).padStart(SERIAL_DIGITS, '0')}`;
  const start = `{${ID_MARK}${id}",${fieldsOf(id, attachments)},"text":"`;
  const textBytes = Math.max(0, eventBytes - ENVELOPE_BYTES - start.length);
  const from = Math.floor(Math.random() * (TEXT.length - textBytes));
  return {
    id,
    tenantId,
    type: attachments > 0 ? 'inbound.received' : 'message.delivered',
    data: `${start}${TEXT.slice(from, from + textBytes)}"}`,
  };
}

/** The serial number of the event in a request's body, which starts at `from`. */
export function serialIn(request: Buffer, from: number): number {
  const at = request.indexOf(ID_MARK, from, 'latin1') + ID_MARK.length + SCATTERED_DIGITS;
  return Number(request.toString('latin1', at, at + SERIAL_DIGITS));
}
