import { describe, expect, it } from 'vitest';
import { countAttempt } from './count-attempt.js';
import { decide } from './decide.js';
import { applyChange } from './evolve.js';
import { noticeOf } from './notice.js';
import { DEFAULT_SETTINGS } from './settings.js';

const about = { webhookId: 'wh_1', tenantId: 'acme' };
const settings = (changes = {}) => ({ ...DEFAULT_SETTINGS, url: 'https://acme.example/h', ...changes });

const created = (changes?) => ({
  type: 'created',
  settings: settings(changes),
  secret: 's',
  fingerprint: 'f',
});
const failures = (count, revision = count) => ({ type: 'failuresCounted', activation: 1, count, revision });
const paused = (count = 10, reason = 'why') => ({ type: 'paused', activation: 1, count, reason });
const [resumed, disabled, deleted] = ['resumed', 'disabled', 'deleted'].map((type) => ({ type }));

const command =
  (type, fields = {}, siblings = 0) =>
  (webhook) =>
    decide({ type, id: 'cmd_1', ...about, ...fields }, webhook, siblings);
const create = (fields = {}, siblings?) =>
  command('create', { ...created(), type: 'create', ...fields }, siblings);
const update = (changes, isActive?) => command('update', { changes, isActive });
const send = (trigger) => command('send', { delivery: { trigger } });

const attempt =
  (result, startedIn = 1) =>
  (webhook) => ({ facts: [countAttempt(webhook, startedIn, result)].filter(Boolean) });
const success = { kind: 'accepted', statusCode: 200, errorMessage: null };
const unavailable = { kind: 'retryable', statusCode: 503, errorMessage: 'Service Unavailable' };
const refused = { kind: 'final', statusCode: null, errorMessage: 'redirect to a private address' };

const after = (webhook, facts) => applyChange(webhook, { ...about, at: 5000, facts });

function given(...history) {
  const webhook = after(undefined, history);
  return {
    when: (act) => ({
      thenEmits: (...facts) => expect(act(webhook)).toEqual({ facts }),
      thenRejects: (code, field?) =>
        expect(act(webhook)).toEqual({ rejection: { code, field, message: expect.any(String) } }),
      thenIs: (state) => expect(after(webhook, act(webhook).facts)).toMatchObject(state),
      thenAnnounces: (notice) =>
        expect(noticeOf(webhook, after(webhook, act(webhook).facts))).toEqual(notice),
    }),
  };
}

describe('creating', () => {
  it('gives an active webhook', () =>
    given()
      .when(create())
      .thenIs({ status: { kind: 'active' }, consecutiveFailures: 0, settings: settings(), createdAt: 5000 }));

  it('allows the 100th webhook of a tenant', () => given().when(create({}, 99)).thenEmits(created()));
  it('refuses the 101st', () => given().when(create({}, 100)).thenRejects('conflict'));
  it('does nothing on a repeat, even at the limit', () => given(created()).when(create({}, 100)).thenEmits());

  it('refuses another request under the same key', () =>
    given(created())
      .when(create({ fingerprint: 'other' }))
      .thenRejects('conflict'));

  it('does not bring a deleted webhook back', () =>
    given(created(), deleted).when(create()).thenRejects('conflict'));

  it('refuses filters that match nothing', () =>
    given()
      .when(create({ settings: settings({ domainScope: 'selected' }) }))
      .thenRejects('invalid', 'domains'));
});

describe.each(['update', 'rotateSecret', 'resume', 'delete', 'readNotification', 'send'])('%s', (type) => {
  it('finds no webhook that was never made', () => given().when(command(type)).thenRejects('not_found'));
  it('finds no deleted one', () => given(created(), deleted).when(command(type)).thenRejects('not_found'));

  it("does not find another tenant's", () =>
    given(created())
      .when(command(type, { tenantId: 'other' }))
      .thenRejects('not_found'));
});

describe('changing', () => {
  const header = (name, value) => ({ name, value });

  it('replaces arrays, and merges headers by name in any case', () =>
    given(created({ domains: ['a'], headers: [header('A', '1'), header('B', '2'), header('C', '3')] }))
      .when(update({ domains: ['b'], headers: [header('a', '4'), header('b', null)] }))
      .thenEmits({
        type: 'updated',
        settings: settings({ domains: ['b'], headers: [header('a', '4'), header('C', '3')] }),
      }));

  it('judges the filters together with those that it keeps', () =>
    given(created({ eventTypes: ['message.*'] }))
      .when(update({ products: ['inbound'] }))
      .thenRejects('invalid', 'products'));

  it('counts headers together with those that it keeps', () =>
    given(created({ headers: Array.from({ length: 20 }, (_, n) => header(`h${n}`, 'v')) }))
      .when(update({ headers: [header('more', 'v')] }))
      .thenRejects('invalid', 'headers'));

  it('leaves a pause alone', () =>
    given(created(), paused())
      .when(update({ description: 'new' }))
      .thenIs({ status: { kind: 'paused' }, consecutiveFailures: 10 }));

  it('resumes on isActive true', () =>
    given(created(), paused())
      .when(update({}, true))
      .thenEmits({ type: 'updated', settings: settings() }, resumed));

  it('disables on isActive false', () =>
    given(created())
      .when(update({}, false))
      .thenIs({ status: { kind: 'disabled' } }));

  it('replaces the secret', () =>
    given(created())
      .when(command('rotateSecret', { secret: 'new' }))
      .thenIs({ secret: 'new' }));
});

describe('sending on request', () => {
  it('works while active', () => given(created()).when(send('manual')).thenEmits());

  describe.each([paused(), disabled])('while $type', (stop) => {
    it('refuses a retry', () => given(created(), stop).when(send('manual')).thenRejects('conflict'));
    it('allows a test', () => given(created(), stop).when(send('test')).thenEmits());
  });
});

describe('an attempt', () => {
  it.each([unavailable, refused])('adds one for a $kind failure', (result) =>
    given(created(), failures(8)).when(attempt(result)).thenEmits(failures(9)),
  );

  it('zeroes the counter on a success', () =>
    given(created(), failures(9)).when(attempt(success)).thenEmits(failures(0, 10)));

  it('writes nothing for a success after a success', () =>
    given(created()).when(attempt(success)).thenEmits());

  it('pauses on the tenth failure in a row', () =>
    given(created(), failures(9))
      .when(attempt(unavailable))
      .thenEmits(paused(10, '10 attempts failed in a row; the last: 503 Service Unavailable')));

  it('pauses on the next failure when the threshold was lowered under the count', () =>
    given(created(), failures(5), { type: 'updated', settings: settings({ pauseThreshold: 2 }) })
      .when(attempt(refused))
      .thenEmits(paused(6, '6 attempts failed in a row; the last: redirect to a private address')));

  describe.each([success, unavailable])('that was in flight and ends $kind', (result) => {
    it.each([[[paused()]], [[disabled]], [[deleted]], [[paused(), resumed]]])(
      'counts for nothing after %j',
      (facts) =>
        given(created(), failures(9), ...facts)
          .when(attempt(result))
          .thenEmits(),
    );
  });

  it('counts from 1 after a resume', () =>
    given(created(), paused(), resumed)
      .when(attempt(refused, 2))
      .thenIs({ status: { kind: 'active' }, consecutiveFailures: 1 }));
});

describe('the platform', () => {
  const notice = { ...about, url: 'https://acme.example/h', occurredAt: '1970-01-01T00:00:05.000Z' };

  it('hears of a pause', () =>
    given(created({ pauseThreshold: 1 }))
      .when(attempt(unavailable))
      .thenAnnounces({
        ...notice,
        id: 'ntf_1_1',
        type: 'webhook.paused',
        reason: expect.stringMatching(/503/),
      }));

  it('hears of a resume', () =>
    given(created(), paused())
      .when(command('resume'))
      .thenAnnounces({ ...notice, id: 'ntf_1_1_resumed', type: 'webhook.resumed', reason: null }));

  it.each([
    ['a failure short of the threshold', attempt(unavailable)],
    ['a webhook that its tenant disabled', update({}, false)],
    ['a resume of what was active', command('resume')],
  ])('hears nothing of %s', (_, act) => given(created(), failures(8)).when(act).thenAnnounces(undefined));
});

describe("an operator's resume", () => {
  const resume = command('resume', { afterPause: 1 });

  it('ends the pause that it names', () => given(created(), paused()).when(resume).thenEmits(resumed));

  it.each([
    ['disabled', [disabled]],
    ['resumed', [resumed]],
    ['resumed and paused again', [resumed, { ...paused(), activation: 2 }]],
  ])('is refused once the webhook was %s', (_, since) =>
    given(created(), paused(), ...since)
      .when(resume)
      .thenRejects('conflict'),
  );
});
