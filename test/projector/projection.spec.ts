import {
  newCommandId,
  newPublicId,
  newRecoveryId,
  newWebhookId,
  notificationIdOf,
  sampleEvent,
} from '@mlnd/domain';
import { expect } from 'vitest';
import { projectorTest as it } from './projector-tests.js';

const DAY = 86_400_000;
const pause = (activation) => ({ type: 'paused', activation, count: 10, reason: 'ten in a row' });

it('stores a webhook as its facts leave it, with nothing sealed', async ({ feed }) => {
  const webhook = feed.webhook();
  const rotation = webhook.command({ type: 'secretRotated', secret: 'sealed-again' });
  for (let count = 1; count <= 500; count++) {
    webhook.change({ type: 'failuresCounted', activation: 1, count, revision: count });
  }
  await feed.projected();

  const [row] = await feed.rows('webhooks', 'id = $1', webhook.id);
  expect(row).toMatchObject({
    tenant_id: webhook.tenantId,
    deleted: false,
    state: { consecutiveFailures: 500 },
  });
  expect(row.state.settings.headers).toEqual([{ name: 'Authorization', value: '' }]);
  expect(JSON.stringify(row)).not.toContain('sealed');
  expect(await feed.rows('commands', 'id = $1', rotation)).toMatchObject([
    { changed: true, rejection: null },
  ]);
});

it('notifies of a pause once, keeps its first reading, and forgets it with the webhook', async ({ feed }) => {
  const webhook = feed.webhook();
  const notifications = () => feed.rows('notifications', 'webhook_id = $1', webhook.id);
  webhook.change(pause(1));
  webhook.change(pause(1));
  await feed.projected();
  expect(await notifications()).toMatchObject([{ id: notificationIdOf(webhook.id, 1), read_at: null }]);

  const at = Date.now();
  for (const readAt of [at, at + 1]) {
    webhook.command({ type: 'notificationRead', activation: 1 }, { at: readAt });
    await feed.projected();
  }
  expect(await notifications()).toMatchObject([{ read_at: at }]);

  webhook.command({ type: 'deleted' });
  await feed.projected();
  expect(await notifications()).toEqual([]);
  expect(await feed.rows('webhooks', 'id = $1', webhook.id)).toMatchObject([{ deleted: true }]);

  void feed.producer.publishTombstone(webhook.id, `${webhook.id}/0`);
  await feed.projected();
  expect(await feed.rows('webhooks', 'id = $1', webhook.id)).toEqual([]);
});

it('answers a command that was decided twice with its change, whichever comes first', async ({ feed }) => {
  const webhook = feed.webhook();
  const rejection = { code: 'conflict', message: 'No' };
  const test = { success: true, statusCode: 204, responseTimeMs: 5, errorMessage: null };
  const [changedFirst, changedLast, rejected, tested] = [1, 2, 3, 4].map(() => newCommandId());
  webhook.command({ type: 'resumed' }, { id: changedFirst });
  webhook.result(changedLast, { rejection });
  webhook.result(rejected, { rejection });
  for (const more of [{ rejection }, { test }, { rejection }]) webhook.result(tested, more);
  await feed.projected();
  webhook.result(changedFirst, { rejection });
  webhook.command({ type: 'resumed' }, { id: changedLast });
  await feed.projected();

  const answerTo = async (id) => (await feed.rows('commands', 'id = $1', id))[0];
  expect(await answerTo(changedFirst)).toMatchObject({ changed: true, rejection: null });
  expect(await answerTo(changedLast)).toMatchObject({ changed: true, rejection: null });
  expect(await answerTo(rejected)).toMatchObject({ changed: false, rejection });
  expect(await answerTo(tested)).toMatchObject({ changed: false, rejection: null, test });
});

it('keeps the lowest copy of an event, within a batch and across batches', async ({ feed, mlnd }) => {
  const copy = (version) => ({
    ...sampleEvent('message.delivered', { id: 'twice', tenantId: 'copies' }),
    data: { message_id: 'm', state_version: version },
  });
  const kept = async () => {
    await feed.projected();
    return (await feed.rows('events', "tenant_id = 'copies'")).map((row) => row.state_version);
  };
  await mlnd.kafka.publish([copy(1), copy(2)], { partition: 1 });
  expect(await kept()).toEqual([1]);
  await mlnd.kafka.publish(copy(3), { partition: 0 });
  expect(await kept()).toEqual([1]);

  // As if the last copy had been read first, and the others only now.
  await mlnd.sql(`UPDATE mlnd.events SET log_offset = 99999, state_version = 3 WHERE tenant_id = 'copies';
                  DELETE FROM mlnd.checkpoints WHERE topic = 'events'`);
  expect(await kept()).toEqual([1]);
});

it('stores the oddest valid events byte for byte, and skips the rest', async ({ feed, mlnd }) => {
  const longest = Array.from({ length: 200 }, (_, index) =>
    String.fromCodePoint(0x10000 + index * 4099),
  ).join('');
  const odd = (id, more = {}, type = 'message.failed') => ({
    ...sampleEvent(type, { id, tenantId: longest }),
    ...more,
  });
  const data =
    '{"message_id":"m","state_version":9007199254740991,"n":9007199254740993,"s":"\\u0000\\ud800 سلام"}';
  const to = ['"a\\b"@acme.example', '{NULL},😀@acme.example'];
  await mlnd.kafka.publish([
    JSON.stringify(odd('bytes', { data: '?' })).replace('"?"', data),
    '{"id":',
    null,
    odd('first year', { occurred_at: '0000-01-01T00:00:00Z' }),
    odd('last year', { occurred_at: '9999-12-31T23:59:60Z' }),
    odd(longest, { data: { message_id: longest, state_version: 0 } }),
    odd('mail', { data: { message_id: longest, to, text: 'x'.repeat(900_000) } }, 'inbound.received'),
    odd('unavailable', {}, 'message.opened'),
  ]);
  await feed.projected();

  const rows = await mlnd.sql('SELECT * FROM mlnd.events WHERE tenant_id = $1 ORDER BY source_id', [longest]);
  expect(rows.map((row) => row.source_id)).toEqual(['bytes', 'first year', 'last year', 'mail', longest]);
  expect(rows[0].payload.toString()).toContain(`"data":${data}}`);
  expect(rows[0].state_version).toBe('9007199254740991');
  expect(rows[3]).toMatchObject({ recipients: to, product: 'inbound', state_version: null });
});

it('writes a repeated attempt once, whatever its receiver put in it', async ({ feed, mlnd }) => {
  const webhookId = newWebhookId();
  const excerpt = Buffer.from([0, 0xff, 0x0a, 0x5c]);
  const nextAttemptAt = Date.now() + DAY;
  const odd = {
    errorMessage: 'a\0\ud800',
    hops: [{ statusCode: 302, location: '/\0\udc00' }],
    statusCode: null,
  };
  const attempt = feed.attempt(webhookId, { ...odd, outcome: 'retrying', nextAttemptAt }, excerpt);
  feed.attempt(webhookId, attempt, excerpt);
  await feed.projected();
  feed.attempt(webhookId, attempt, excerpt);
  await feed.projected();

  const rows = await mlnd.sql('SELECT * FROM mlnd.attempts WHERE webhook_id = $1', [webhookId]);
  expect(rows).toMatchObject([
    {
      public_id: attempt.publicId,
      event_id: attempt.eventId,
      status_code: null,
      next_attempt_at: `${nextAttemptAt}`,
      error_message: 'a\ufffd\ufffd',
      hops: [{ statusCode: 302, location: '/\ufffd\ufffd' }],
      excerpt,
    },
  ]);
  expect(await feed.rows('attempt_tallies', 'webhook_id = $1', webhookId)).toMatchObject([{ retrying: 1 }]);
  expect(attempt.eventId).toContain(rows[0].event_key.replaceAll('-', ''));
});

it('projects a fact while history is stuck, and reports the lag', async ({ feed, mlnd }) => {
  const [projector] = mlnd.running('projector');
  const lag = () => projector.metric('mlnd_projector_lag_records', { topic: 'attempts' });
  const release = await feed.hold('LOCK mlnd.attempts');
  feed.attempt(newWebhookId());
  await expect.poll(() => feed.blocked()).toBe(1);
  const webhook = feed.webhook();

  await expect.poll(() => feed.count('webhooks', 'id = $1', webhook.id)).toBe(1);
  expect(await lag()).toBe(1);
  await release();
  await expect.poll(lag).toBe(0);
  expect(await projector.metric('mlnd_projector_rows_written_total', { table: 'attempts' })).toBeGreaterThan(
    0,
  );
});

it('deletes what is past the retention from every table, and a rebuild agrees', async ({ feed, mlnd }) => {
  const at = Date.now() - 3 * DAY;
  const old = feed.webhook({ at });
  old.change({ type: 'recoveryStarted', recovery: { id: newRecoveryId() } }, { at });
  old.change(pause(1), { at });
  old.result(newCommandId(), { at });
  for (let each = 0; each < 4500; each++) feed.attempt(old.id, { publicId: newPublicId(at) });
  for (let each = 0; each < 1100; each++) feed.attempt(newWebhookId(), { publicId: newPublicId(at) });
  old.deliver(3);
  await feed.projected();
  await mlnd.sql(
    `INSERT INTO mlnd.events (key, at, log_partition, log_offset, tenant_id, source_id, type, payload)
     SELECT gen_random_uuid(), $1, 0, n, 'gone-' || n % 600, n, 'message.failed', '' FROM generate_series(1, 3000) n`,
    [at],
  );
  await mlnd.sql(
    `INSERT INTO mlnd.event_tallies (tenant_id, minute, kind, type, checksum) VALUES ('gone', $1, '', 'message.failed', 1)`,
    [at],
  );

  const settings = { MLND_RETENTION: '2d' };
  const projector = await mlnd.restart('projector', settings);
  const expired = (table) => projector.metric('mlnd_projector_rows_expired_total', { table });
  const tables = await mlnd.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'mlnd'
                                 AND tablename NOT IN ('webhooks', 'checkpoints', 'migrations')`);
  const counts = () =>
    Promise.all(tables.map(async ({ tablename }) => [tablename, await expired(tablename)]));
  await expect
    .poll(async () => Object.fromEntries(await counts()))
    .toEqual({
      attempts: 5600,
      attempt_tallies: 1101,
      events: 3000,
      event_tallies: 1,
      commands: 2,
      notifications: 1,
      recoveries: 1,
    });
  expect(await feed.count('attempts', 'webhook_id = $1', old.id)).toBe(3);
  expect(await feed.count('webhooks', 'id = $1', old.id)).toBe(1);

  const live = await feed.digests();
  expect(await mlnd.run(['rebuild'], settings)).toMatchObject({ code: 0 });
  expect(await feed.digests()).toEqual(live);
});
