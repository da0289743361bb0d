import { describe, expect, it } from 'vitest';
import { eventIdOf, newCommandId, newWebhookId } from '../ids.js';
import { bodyOf, payloadOf, storedBodyOf, withDownloadUrls } from './payload.js';

const event = {
  type: 'message.bounced',
  product: 'transactional',
  domain: 'mail.acme.example',
  occurredAt: Date.parse('2027-01-02T10:00:00Z'),
  data: Buffer.from('{"n": 1.0}'),
};

describe('a body', () => {
  it('is the envelope around the bytes of data', () =>
    expect(bodyOf('evt_1', payloadOf(event)).toString()).toBe(
      '{"event_id":"evt_1","event_type":"message.bounced","schema_version":1,' +
        '"occurred_at":"2027-01-02T10:00:00.000Z","product":"transactional","domain":"mail.acme.example",' +
        '"data":{"n": 1.0}}',
    ));

  it('says at its top level that it is a test', () =>
    expect(JSON.parse(payloadOf(event, { test: true })).test).toBe(true));
});

describe("a stored event's body", () => {
  const webhookId = newWebhookId();
  const [usualId, replayId] = [webhookId, newCommandId()].map((to) => eventIdOf('0'.repeat(32), to));
  const payload = payloadOf(event);

  it('is the original one under the original id', () =>
    expect(storedBodyOf(webhookId, usualId, payload)).toEqual(bodyOf(usualId, payload)));

  it('names the original in data.replay_of under another id', () => {
    const body = storedBodyOf(webhookId, replayId, payload).toString();
    expect(JSON.parse(body).event_id).toBe(replayId);
    expect(body).toContain(`"data":{"n": 1.0,"replay_of":"${usualId}"}}`);
  });
});

describe('linking attachments', () => {
  const urlOf = ({ storageKey, filename, contentType }) => `url:${storageKey}:${filename}:${contentType}`;
  const linked = (data) =>
    withDownloadUrls(Buffer.from(`{"data":${data}}`), urlOf)
      .toString()
      .slice(8, -1);

  it('swaps each storage_key for a download_url, and keeps every other byte', () =>
    expect(
      linked(
        '{"n":1.0,"attachments":[ {"id":"a", "storage_key" : "k1" ,"filename":"نامه","content_type":"x/y"},' +
          '{"storage\\u005fkey":"k2","filename":"","content_type":null,"size":1e3} ]}',
      ),
    ).toBe(
      '{"n":1.0,"attachments":[ {"id":"a", "download_url":"url:k1:نامه:x/y" ,"filename":"نامه","content_type":"x/y"},' +
        '{"download_url":"url:k2:null:null","filename":"","content_type":null,"size":1e3} ]}',
    ));

  it.each([
    '{}',
    '{"attachments":null}',
    '{"attachments":[]}',
    '{"x":{"attachments":[{"storage_key":"k"}]}}',
  ])('leaves %s as it is', (data) => expect(linked(data)).toBe(data));

  it("lets neither a repeated storage_key nor the producer's own download_url through", () => {
    const data = linked('{"attachments":[{"storage_key":"old","storage_key":"k","download_url":"theirs"}]}');
    expect(data).not.toMatch(/storage_key|old|theirs/);
    expect(JSON.parse(data).attachments).toEqual([{ download_url: 'url:k:null:null' }]);
  });

  it('signs nothing in a list that a repeat of attachments hid from validation', () =>
    expect(linked('{"attachments":[{"storage_key":"../x"}],"attachments":null}')).toBe(
      '{"attachments":[{"download_url":null}],"attachments":null}',
    ));
});
