// Writes a release's folder in stored/: `RECORD_RELEASE=1.2.0 npm test -- record-stored`, then `npm run format`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { locate } from '../../apps/cli/src/local/programs.js';
import { becomes, recover, resumeAndRecover, setActive } from '../recovery/stories.js';
import { gate } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';
import { STORED_ORIGIN, STORED_SECRET, STORED_SETTINGS, workGroupsOf } from './stored.js';

const { RECORD_RELEASE } = process.env;
const OLD_KEY = Buffer.alloc(32, 2).toString('base64');

const it = testsOn({
  settings: { ...STORED_SETTINGS, MLND_MASTER_KEY: OLD_KEY, MLND_RETRY_SCHEDULE: '0s,3s' },
});

const event = (type, message_id, fields = {}) => ({
  type,
  // Without it an event takes its record's time, which changes when the record is restored.
  occurred_at: '2027-01-02T10:00:00Z',
  data: { message_id, state_version: 1 },
  ...fields,
});

async function liveWebhook(tenant, endpoint) {
  const eventTypes = ['message.delivered', 'message.deferred', 'inbound.received'];
  const webhook = await tenant.createWebhook({
    url: endpoint.url,
    eventTypes,
    headers: { 'X-Team': 'billing' },
  });
  await tenant.post(`${webhook.path}/rotate-secret`, { secret: STORED_SECRET });
  await tenant.emitTogether(
    event('message.delivered', 't_1'),
    event('inbound.received', 'i_1', {
      product: 'inbound',
      data: { message_id: 'i_1', to: ['zoë@mail.acme.example'] },
    }),
    { product: 'postal' },
  );
  await tenant.rows(webhook, 2);
  await tenant.post(`${webhook.path}/test`);
  await tenant.post('/v1/inbound/i_1/replay', { webhookId: webhook.id });
  await tenant.rows(webhook, 4);
  return webhook;
}

/** Gives the paths that tell of it. */
async function pausedWebhook(tenant, endpoint) {
  const settings = { url: endpoint.answers(503).url, eventTypes: ['message.failed'], pauseThreshold: 2 };
  const webhook = await tenant.createWebhook(settings);
  await tenant.emit(event('message.failed', 't_2'));
  await tenant.rows(webhook, 3);
  const [notification] = await tenant.list('/v1/notifications');
  await tenant.post(`/v1/notifications/${notification.id}/read`);
  return [webhook.path, `${webhook.path}/deliveries`, '/v1/notifications'];
}

/** Gives the paths that tell of it. */
async function recoveredWebhook(tenant, endpoint) {
  const held = gate();
  const { url } = endpoint.answers(404, 404, 200, held);
  const webhook = await tenant.createWebhook({ url, eventTypes: ['message.complained'] });
  await tenant.emit(event('message.complained', 't_3'));
  const row = `${webhook.path}/deliveries/${(await tenant.rows(webhook, 1))[0].publicId}`;
  await tenant.post(`${row}/retry`);
  await tenant.rows(webhook, 2);
  await setActive(tenant, webhook, false);
  const completed = await resumeAndRecover(tenant, webhook);
  await becomes(tenant, completed, { status: 'completed' });

  const cancelled = await recover(tenant, webhook, { since: '2020-01-01', includeDelivered: true });
  await endpoint.received(4);
  await tenant.delete(cancelled);
  held.release(200);
  await tenant.rows(webhook, 4);
  return [webhook.path, `${webhook.path}/deliveries`, row, completed, cancelled];
}

async function recordsOf(mlnd) {
  const commits = await mlnd.kafka.administer((admin) =>
    Promise.all(workGroupsOf(mlnd).map((groupId) => admin.fetchOffsets({ groupId }))),
  );
  const committed = (topic) =>
    commits.flat().find((each) => each.topic === mlnd.env.MLND_TOPIC_PREFIX + topic)?.partitions[0].offset;
  const records = await mlnd.kafka.read(...(await mlnd.kafka.topics()));
  return records
    .sort((one, other) => one.topic.localeCompare(other.topic))
    .map(({ topic, key, offset, value }) => {
      const unfinished = offset >= Number(committed(topic)) || undefined;
      return `${JSON.stringify({ topic, key, unfinished, value: value.toString() })}\n`;
    });
}

function tablesOf(mlnd) {
  const pgDump = join(dirname(realpathSync(locate('initdb').initdb)), 'pg_dump');
  const options = ['--schema=mlnd', '--no-owner', '--rows-per-insert=100', mlnd.env.DATABASE_URL];
  return execFileSync(pgDump, options, { encoding: 'utf8' }).replaceAll(/^(--.*|SET .*|\\.*|)\n/gm, '');
}

it('stores records of every kind', { skip: !RECORD_RELEASE }, async ({ mlnd, receiver }) => {
  const tenant = await mlnd.tenant('acme');
  const live = await liveWebhook(tenant, receiver.at('/live'));
  const paths = [
    '/v1/messages/t_1',
    '/v1/inbound/i_1',
    ...(await pausedWebhook(tenant, receiver.at('/paused'))),
    ...(await recoveredWebhook(tenant, receiver.at('/recovered'))),
  ];
  await tenant.delete((await tenant.createWebhook({ url: receiver.origin })).path);
  mlnd.env.MLND_MASTER_KEY = `${STORED_SETTINGS.MLND_MASTER_KEY},${OLD_KEY}`;
  await Promise.all([mlnd.restart('api'), mlnd.restart('dispatcher')]);
  expect(await mlnd.run(['reseal'])).toMatchObject({ code: 0 });

  receiver.at('/live').answers({ status: 503, headers: { 'retry-after': '15' } });
  await tenant.emit(event('message.deferred', 'a retry that waited'));
  await tenant.rows(live, 5);
  expect(await mlnd.running('dispatcher')[0].stop()).toBe(0);
  await tenant.emit(event('message.delivered', 'an event that waited'));
  expect(await tenant.patch(live.path, { description: 'a command that waited' })).toMatchObject({
    status: 202,
  });

  const answers = await Promise.all(paths.map(async (path) => [path, await tenant.read(path)]));
  await mlnd.running('projector')[0].stop();
  const folder = join(import.meta.dirname, 'stored', RECORD_RELEASE);
  const save = (file, text) =>
    writeFileSync(join(folder, file), text.replaceAll(receiver.origin, STORED_ORIGIN));
  mkdirSync(folder);
  save('records.jsonl', (await recordsOf(mlnd)).join(''));
  save('tables.sql', tablesOf(mlnd));
  save('answers.json', JSON.stringify(Object.fromEntries(answers)));
});
