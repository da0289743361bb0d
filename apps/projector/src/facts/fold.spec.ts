import { DEFAULT_SETTINGS, newWebhookId, notificationIdOf } from '@mlnd/domain';
import { expect, it } from 'vitest';
import { fold } from './fold.js';

const webhookId = newWebhookId();
const created = { type: 'created', settings: { ...DEFAULT_SETTINGS, url: 'https://acme.example' } };
const paused = (activation) => ({ type: 'paused', activation, count: 10, reason: 'ten in a row' });
const read = (activation) => ({ type: 'notificationRead', activation });
const TOMBSTONE = null;

/** Folds one batch, in which each fact's time is its place. All but pauses come from commands. */
const folding = (...facts) =>
  fold(
    new Map(),
    facts.map((fact, at) => {
      if (fact === TOMBSTONE) return { webhookId };
      const command = fact.type === 'paused' ? undefined : { id: fact.id ?? `cmd_${at}`, offset: at };
      return {
        webhookId,
        change: { webhookId, tenantId: 'acme', at, command, facts: fact.type ? [fact] : [] },
      };
    }),
  );

it('notifies of each pause that took effect, though the batch ends with the webhook active', () => {
  const resumed = { type: 'resumed' };
  const { notifications } = folding(
    created,
    paused(1),
    read(1),
    read(1),
    resumed,
    paused(1),
    paused(2),
    resumed,
  );
  expect([...notifications.values()]).toMatchObject([
    { id: notificationIdOf(webhookId, 1), createdAt: 1, readAt: 2 },
    { id: notificationIdOf(webhookId, 2), createdAt: 6, readAt: null },
  ]);
});

it.each([{ type: 'deleted' }, TOMBSTONE])('leaves no notification after %o', (end) => {
  const { notifications, removed } = folding(created, paused(1), end);
  expect([notifications.size, [...removed]]).toEqual([0, [webhookId]]);
});

it('does not bring a forgotten webhook back for a fact that compaction has left', () => {
  expect([...folding(created, TOMBSTONE, { type: 'resumed' }).webhooks]).toEqual([[webhookId, undefined]]);
});

it('answers a command that had no facts, as one that changed nothing', () => {
  expect(folding(created, {}).commands).toMatchObject([
    { id: 'cmd_0', changed: true },
    { id: 'cmd_1', changed: false, rejection: null },
  ]);
});

it('answers a command that was written twice once', () => {
  const twice = { type: 'resumed', id: 'cmd_twice' };
  expect(folding(created, twice, twice).commands).toMatchObject([
    { id: 'cmd_0' },
    { id: 'cmd_twice', at: 1 },
  ]);
});
