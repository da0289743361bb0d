// Each folder in stored/ is what a release left behind when it was stopped: its records, a pg_dump of its tables,
// and what its API answered. Never edit one. A release that stores something new adds a folder of its own.
import { readdirSync } from 'node:fs';
import { expect, it, onTestFailed, onTestFinished } from 'vitest';
import { eventually } from '../support/eventually.js';
import { prepareInstallation } from '../support/installation.js';
import { startReceiver } from '../support/receiver.js';
import { projectFile } from './manual.js';
import { STORED_ORIGIN, STORED_SECRET, STORED_SETTINGS, workGroupsOf } from './stored.js';

/** In order and into one partition, so that each record has its old offset. */
async function restore({ kafka, env }, records) {
  const producer = kafka.client.producer({ createPartitioner: () => () => 0 });
  await producer.connect();
  for (const { topic, key, value } of records) {
    await producer.send({ topic: env.MLND_TOPIC_PREFIX + topic, messages: [{ key, value }] });
  }
  await producer.disconnect();
}

/** Kafka stamps a restored record anew, and a rebuild shows that time. */
const withoutKafkaTimes = (name, value) => (['publishedAt', 'receivedAt'].includes(name) ? undefined : value);

it.for(readdirSync(new URL('stored', import.meta.url)))(
  'opens what release %s stored, finishes its work and rebuilds from it',
  { timeout: 300_000 },
  async (release) => {
    const receiver = await startReceiver();
    const mlnd = await prepareInstallation({ settings: STORED_SETTINGS, reaches: [receiver] });
    onTestFailed(() => console.error(mlnd.report()));
    onTestFinished(() => Promise.all([mlnd.close(), receiver.close()]));
    const stored = (file) =>
      projectFile(`test/operations/stored/${release}/${file}`).replaceAll(STORED_ORIGIN, receiver.origin);
    const records = stored('records.jsonl')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    const succeed = async (...args) => {
      const result = await mlnd.run(args);
      expect(result).toMatchObject({ code: 0 });
      return result.stdout;
    };

    await mlnd.sql(stored('tables.sql'));
    await succeed('migrate');
    await restore(
      mlnd,
      records.filter(({ unfinished }) => !unfinished),
    );
    await mlnd.kafka.administer((admin) => admin.deleteGroups(workGroupsOf(mlnd)));
    await succeed('migrate', '--missing-offsets', 'latest');
    await restore(
      mlnd,
      records.filter(({ unfinished }) => unfinished),
    );

    const [tenant, live] = [await mlnd.tenant('acme'), receiver.at('/live')];
    await Promise.all(['api', 'dispatcher', 'projector'].map((role) => mlnd.start(role)));
    const requests = await live.received(2);
    expect(
      requests
        .map(({ json, headers }) => [json.data.message_id, headers['x-mlnd-attempt'], headers['x-team']])
        .sort(([one], [other]) => one.localeCompare(other)),
    ).toEqual([
      ['a retry that waited', '2', 'billing'],
      ['an event that waited', '1', 'billing'],
    ]);
    expect(requests.every((request) => request.isSignedWith(STORED_SECRET))).toBe(true);
    expect(JSON.parse(await succeed('dead-letters')).reason).toMatch(/^product /);

    async function expectSameAnswers() {
      for (const [path, answer] of Object.entries(JSON.parse(stored('answers.json'), withoutKafkaTimes))) {
        expect(await tenant.read(path), path).toMatchObject(answer);
      }
      const webhooks = await tenant.list('/v1/webhooks');
      expect(webhooks).toMatchObject([{}, {}, { url: live.url, description: 'a command that waited' }]);
      expect(await tenant.history(webhooks[2])).toHaveLength(7);
    }
    await eventually(expectSameAnswers);
    await succeed('rebuild');
    await expectSameAnswers();
  },
);
