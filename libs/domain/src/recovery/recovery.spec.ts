import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decide } from '../webhooks/decide.js';
import { applyChange } from '../webhooks/evolve.js';
import { DEFAULT_SETTINGS } from '../webhooks/settings.js';
import { isWithdrawn } from './withdrawn.js';

const about = { webhookId: 'wh_1', tenantId: 'acme' };
const settings = { ...DEFAULT_SETTINGS, autoResume: true };
const paused = (activation = 1) => ({ type: 'paused', activation, count: 10, reason: 'ten in a row' });
const started = (id = 'rec_1') => ({ type: 'recoveryStarted', recovery: { id } });
const advanced = (queued) => ({ type: 'recoveryAdvanced', recoveryId: 'rec_1', progress: { queued } });
const completed = { type: 'recoveryCompleted', recoveryId: 'rec_1' };
const resumed = { type: 'resumed' };

/** The facts follow the creation, ten seconds apart. */
const given = (...facts) =>
  [{ type: 'created', settings }, ...facts].reduce(
    (webhook, fact, index) => applyChange(webhook, { ...about, at: index * 10_000, facts: [fact] }),
    undefined,
  );

it('is live from its creation, and a second after a resume or wider filters, and after nothing else', () => {
  const updated = (changes) => ({ type: 'updated', settings: { ...settings, ...changes } });
  expect(given(resumed, updated({ url: 'https://acme.example', eventTypes: ['*'] })).liveSince).toBe(0);
  expect(given(paused(), resumed).liveSince).toBe(21_000);
  for (const narrow of [
    { eventTypes: ['message.*'] },
    { products: ['inbound'] },
    { domainScope: 'selected', domains: ['acme.example'] },
    { inboundRoutes: ['a@*'] },
  ]) {
    expect(given(updated(narrow)).liveSince).toBe(0);
    expect(given(updated(narrow), updated({})).liveSince).toBe(21_000);
  }
});

it('is not live before Kafka has its creation, since other routers cannot know of it', () => {
  const change = { ...about, at: 1000, loggedAt: 1040, facts: [{ type: 'created', settings }] };
  expect(applyChange(undefined, change)).toMatchObject({ createdAt: 1000, liveSince: 1040 });
});

it('reaches to when the webhook is live, so that no event falls between a resume and its recovery', () => {
  const webhook = applyChange(given(paused()), { ...about, at: 20_000, facts: [resumed, started()] });
  expect(webhook.recovery).toMatchObject({ since: 0, until: webhook.liveSince });
});

it.each([paused(), { type: 'disabled' }, { type: 'deleted' }])('stays stopped after $type', (stop) => {
  expect(given(started(), stop, completed).recovery).toMatchObject({ status: 'stopped', endedAt: 20_000 });
  expect(given(started(), completed, stop).recovery).toMatchObject({ status: 'completed' });
});

it('counts the highest progress, in any order and on either side of a stop', () =>
  fc.assert(
    fc.property(
      fc.shuffledSubarray([advanced(1), advanced(2), advanced(3), paused()], { minLength: 4 }),
      (facts) => {
        expect(given(started(), ...facts).recovery).toMatchObject({ status: 'stopped', queued: 3 });
      },
    ),
  ));

it('ignores late facts about the recovery before', () => {
  const { recovery } = given(started(), completed, started('rec_2'), advanced(9), completed);
  expect(recovery).toMatchObject({ id: 'rec_2', status: 'running', queued: 0 });
});

it('withdraws only the first attempts of a stopped recovery', () => {
  const delivery = { trigger: 'recovery', ladder: 'rec_1', attemptNumber: 1 };
  const stopped = given(started(), paused(), resumed);
  expect(isWithdrawn(delivery, given(started()))).toBe(false);
  expect(isWithdrawn(delivery, stopped)).toBe(true);
  expect(isWithdrawn({ ...delivery, attemptNumber: 2 }, stopped)).toBe(false);
});

it('lets a probe be sent, and resume, only in its own pause and while autoResume is on', () => {
  const verdicts = (webhook) => [
    !isWithdrawn({ trigger: 'test', ladder: 'probe.1' }, webhook),
    !decide({ ...about, type: 'resume', afterProbe: 'probe.1' }, webhook, 1).rejection,
  ];
  expect(verdicts(given(paused()))).toEqual([true, true]);
  const switchedOff = { type: 'updated', settings: DEFAULT_SETTINGS };
  for (const later of [[resumed], [resumed, paused(2)], [{ type: 'disabled' }], [switchedOff]]) {
    expect(verdicts(given(paused(), ...later))).toEqual([false, false]);
  }
});
