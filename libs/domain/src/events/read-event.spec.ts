import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { availableTypes, EVENT_TYPES } from './catalogue.js';
import { keyOfEvent, readEvent } from './read-event.js';
import { sampleEvent } from './sample.js';

const TIMESTAMP = 1_800_000_000_000;
const MIB = 1024 * 1024;

const read = (record, enabled = ['*']) =>
  readEvent(Buffer.isBuffer(record) ? record : bytesOf(record), TIMESTAMP, availableTypes(enabled));
const bytesOf = (record) => Buffer.from(typeof record === 'string' ? record : JSON.stringify(record));

function sample(type, fields = {}, data = {}) {
  const event = sampleEvent(type, { id: 'e1', tenantId: 'acme' });
  return { ...event, data: { ...event.data, ...data }, ...fields };
}
const bounce = (fields?, data?) => sample('message.bounced', fields, data);
const mail = (fields?, data?) => sample('inbound.received', fields, data);
const mailWithKey = (storage_key) => mail({}, { attachments: [{ id: 'a1', storage_key }] });
const nested = (levels) => bounce({}, { x: JSON.parse('['.repeat(levels - 2) + ']'.repeat(levels - 2)) });
const ofSize = (bytes) => bytesOf(bounce()).toString().padEnd(bytes);

describe('a valid record', () => {
  it('gives its fields, and ignores unknown ones', () => {
    const record = bounce({
      domain: 'Mail.ACME.example.',
      occurred_at: '2027-01-02T13:30:00.1239+03:30',
      x: 1,
    });
    expect(read(record).event).toEqual({
      id: 'e1',
      tenantId: 'acme',
      type: 'message.bounced',
      product: 'transactional',
      domain: 'mail.acme.example',
      occurredAt: Date.parse('2027-01-02T10:00:00.123Z'),
      messageId: 't_a1b2c3d4e5f6',
      stateVersion: 3,
      recipients: null,
      mail: null,
      data: bytesOf(record.data),
    });
  });

  it('keeps the digits, order, repeats, whitespace and escapes of data', () => {
    const data = '{ "n":9007199254740993,"f":1.0,"10":2,"2":3,"2":4,\n"s":"\\u0000\\ud800 سلام 😀" }';
    const record = `{"data": ${data} ,"id":"1","type":"account.suspended","tenant_id":"acme"}`;
    expect(read(record).event.data.toString()).toBe(data);
  });

  it.each(EVENT_TYPES)('is what the sample of %s is', (type) =>
    expect(read(sample(type)).kind).toBe('event'),
  );

  it.each([
    ['ids of 200 characters, counted as such', bounce({ id: '😀'.repeat(200), tenant_id: 'x'.repeat(200) })],
    ['a state_version of 0', bounce({}, { state_version: 0 })],
    ['the highest safe state_version', bounce({}, { state_version: 2 ** 53 - 1 })],
    ['a Unicode domain', bounce({ domain: 'Bücher.example' })],
    ['a byte order mark', `\uFEFF${JSON.stringify(bounce())}`],
    ['100 levels', nested(100)],
    ['exactly 1 MiB', ofSize(MIB)],
    ['dots inside the names of a storage_key', mailWithKey('2027/a..b/..c')],
  ])('may have %s', (_, record) => expect(read(record).kind).toBe('event'));

  it.each([undefined, null, '', 0, '0001-01-01T00:00:00Z'])('has %j for an absent optional field', (none) => {
    const absent = { product: none, occurred_at: none, schema_version: none };
    const data = {
      from: none,
      subject: none,
      text: none,
      html: none,
      attachments: none,
      idempotency_key: none,
    };
    const { event } = read(mail(absent, data));
    expect(event).toMatchObject({ product: 'inbound', occurredAt: TIMESTAMP });
    expect(JSON.parse(event.data).idempotency_key).toBe(event.messageId);
    expect(read(sample('account.suspended', { ...absent, domain: none })).event).toMatchObject({
      product: null,
      domain: null,
    });
  });

  it("keeps a mail's own idempotency_key", () => {
    const record = mail({}, { idempotency_key: 'theirs' });
    expect(read(record).event.data).toEqual(bytesOf(record.data));
  });

  it('gives no message id from the data of a type that has none', () =>
    expect(
      read(sample('account.suspended', {}, { message_id: { not: 'text' } })).event.messageId,
    ).toBeNull());
});

describe('a record that breaks a rule', () => {
  it.each([
    ['id', bounce({ id: undefined })],
    ['id', bounce({ id: 7 })],
    ['id', bounce({ id: 'x'.repeat(201) })],
    ['id', bounce({ id: '\ud800' })],
    ['type', bounce({ type: undefined })],
    ['type', bounce({ type: 'constructor' })],
    ['tenant_id', bounce({ tenant_id: '' })],
    ['tenant_id', bounce({ tenant_id: 'a\0b' })],
    ['product', bounce({ product: null })],
    ['product', bounce({ product: 'inbound' })],
    ['product', mail({ product: 'marketing' })],
    ['product', sample('account.suspended', { product: 'marketing' })],
    ['domain', bounce({ domain: undefined })],
    ['domain', mail({ domain: '' })],
    ...['a b', 'a..b', 'a\0.example', 'ü.example/x', 'ü.example:25', 'kim@ü.example'].map((domain) => [
      'domain',
      bounce({ domain }),
    ]),
    ['occurred_at', bounce({ occurred_at: '2027-01-02T10:00:00' })],
    ['occurred_at', bounce({ occurred_at: TIMESTAMP })],
    ['schema_version', bounce({ schema_version: 2 })],
    ...[undefined, null, [], '{}'].map((data) => ['data', sample('account.suspended', { data })]),
    ['data.message_id', bounce({}, { message_id: 'a\0' })],
    ...[undefined, -1, 1.5, '1', 2 ** 53].map((state_version) => [
      'data.state_version',
      bounce({}, { state_version }),
    ]),
    ['data.bounce_type', bounce({}, { bounce_type: undefined })],
    ['data.smtp_response', bounce({}, { smtp_response: undefined })],
    ['data.to', mail({}, { to: [] })],
    ['data.to', mail({}, { to: 'kim@example.org' })],
    ['data.to[0]', mail({}, { to: [7] })],
    ...[undefined, '../x', 'a/../../x', 'a\\..\\..\\x', '/etc/x', 'C:\\x', 's3://other/x', 'a\0'].map(
      (key) => ['data.attachments[0].storage_key', mailWithKey(key)],
    ),
  ])('has a reason that starts with the field: %s, case %#', (field, record) => {
    const { kind, message } = read(record);
    expect([kind, message?.split(' ')[0]]).toEqual(['invalid', field]);
    expect(message).toMatch(/^\S+ (must|is required)/);
  });

  it.each([
    ['is empty', ''],
    ['is not valid JSON', '{"id":"e1","ty'],
    ['is not valid UTF-8', Buffer.from('{"id":"\xff"}', 'latin1')],
    ['must be a JSON object', '[]'],
    ['must be a JSON object', 'null'],
    ['over the size limit of 1 MiB', ofSize(MIB + 1)],
    ['more than 100 levels deep', nested(101)],
    ['more than 100 levels deep', `{"type":"message.failed","x":${'['.repeat(4e5)}${']'.repeat(4e5)}}`],
  ])('says what is wrong with the whole: %s', (reason, record) =>
    expect(read(record)).toEqual({
      kind: 'invalid',
      field: 'event',
      message: expect.stringContaining(reason),
    }),
  );

  it('is one whose timestamp is in nanoseconds, which no date can hold', () =>
    expect(readEvent(bytesOf(bounce()), TIMESTAMP * 1e6, availableTypes([])).message).toMatch(/timestamp/));

  it('never throws, whatever a field holds', () =>
    fc.assert(
      fc.property(
        fc.constantFrom(...EVENT_TYPES),
        fc.constantFrom(...Object.keys(bounce()), 'occurred_at', ...Object.keys(mail().data)),
        fc.jsonValue(),
        (type, field, value) => {
          expect(read(sample(type, { [field]: value }, { [field]: value })).kind).toMatch(
            /^(event|invalid)$/,
          );
        },
      ),
    ));
});

describe('the catalogue', () => {
  const typesRead = (kind, enabled) =>
    EVENT_TYPES.filter((type) => read(sample(type), enabled).kind === kind);

  it('has eight types available', () =>
    expect(typesRead('event', [])).toEqual([
      'message.delivered',
      'message.deferred',
      'message.bounced',
      'message.failed',
      'message.complained',
      'message.outcome_unknown',
      'message.retried',
      'inbound.received',
    ]));

  it('makes a family available on request, and holds the rest to be no errors', () =>
    expect(typesRead('unavailable', ['suppression.*', 'account.*'])).toEqual([
      'message.sent',
      'message.opened',
      'message.clicked',
    ]));
});

describe("an event's key", () => {
  const keyOf = (record) => keyOfEvent(read(record).event);

  it('comes from its tenant and id alone', () => {
    expect(keyOf(bounce())).toBe(keyOf(sample('message.failed')));
    expect(keyOf(bounce())).not.toBe(keyOf(bounce({ id: 'e2' })));
    expect(keyOf(bounce())).not.toBe(keyOf(bounce({ tenant_id: 'acm', id: 'ee1' })));
  });

  it('comes from its tenant and message_id if it is a mail', () => {
    expect(keyOf(mail())).toBe(keyOf(mail({ id: 'e2' })));
    expect(keyOf(mail())).not.toBe(keyOf(mail({ tenant_id: 'other' })));
    expect(keyOf(mail({}, { message_id: 'e1' }))).not.toBe(keyOf(bounce()));
  });
});
