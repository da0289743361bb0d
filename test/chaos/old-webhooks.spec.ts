import kafkajs from 'kafkajs';
import { untilAtRest } from './harness/backlog.js';
import { NEVER_PAUSES } from './harness/ledger.js';
import { EXACTLY_ONCE, scenario } from './harness/scenario.js';

const THREE_DAYS_AGO = {
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(
    'const { now } = Date; Date.now = () => now() - 3 * 86_400_000;',
  )}`,
};

/** Kafka compacts only closed segments, and closes one only when a record comes after `segment.ms`. */
const COMPACT_AT_ONCE = Object.entries({
  'cleanup.policy': 'compact',
  'message.timestamp.type': 'LogAppendTime',
  'max.message.bytes': '4194304',
  'retention.ms': '-1',
  'segment.ms': '100',
  'min.cleanable.dirty.ratio': '0',
}).map(([name, value]) => ({ name, value }));

scenario(
  'an old webhook outlives compaction, retention and a rebuild with its secret, and a long-deleted one is forgotten',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger({ roles: [], settings: { MLND_RETENTION: '2d', MLND_PARTITIONS: '1' } });
    const { mlnd } = ledger;
    const nameOf = (topic: string) => mlnd.env.MLND_TOPIC_PREFIX + topic;
    const factsOf = async ({ id }) =>
      (await mlnd.kafka.read('webhooks')).filter(({ key }) => key.startsWith(id));
    await Promise.all([
      mlnd.start('api'),
      mlnd.start('projector', THREE_DAYS_AGO),
      mlnd.start('dispatcher', THREE_DAYS_AGO),
    ]);

    const behave = ({ number, attempt }) => (number === 0 && attempt === 1 ? 503 : 200);
    const [{ tenant, webhook, visits }] = await ledger.subscribe(1, { behave, settings: NEVER_PAUSES });
    const { secret } = (await tenant.post(`${webhook.path}/rotate-secret`)).body;
    const deleted = await tenant.createWebhook({ url: ledger.receiver.endpoint().url });
    await tenant.delete(deleted.path);
    await ledger.publisher.burst(tenant, 1);
    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
    // Created, rotated, one failure and none.
    expect(await factsOf(webhook)).toHaveLength(4);

    await Promise.all([mlnd.restart('dispatcher'), mlnd.restart('projector')]);
    await expect.poll(() => tenant.history(webhook)).toEqual([]);
    await mlnd.kafka.administer(async (admin) => {
      const type = kafkajs.ConfigResourceTypes.TOPIC;
      await admin.alterConfigs({
        resources: [{ type, name: nameOf('webhooks'), configEntries: COMPACT_AT_ONCE }],
      });
      for (const topic of ['events', 'commands', 'deliveries', 'attempts']) {
        // kafkajs needs the topic's metadata, and does not load it for a deletion.
        await admin.fetchTopicOffsets(nameOf(topic));
        await admin.deleteTopicRecords({
          topic: nameOf(topic),
          partitions: [{ partition: 0, offset: '-1' }],
        });
      }
    });
    const bystander = await mlnd.tenant();
    await expect
      .poll(
        async () => {
          await bystander.createWebhook({ url: ledger.receiver.endpoint().url });
          return (await factsOf(deleted)).map(({ value }) => value.length);
        },
        { interval: 2000, timeout: 120_000 },
      )
      .toEqual([0, 0]);
    expect(await factsOf(webhook)).toHaveLength(3);

    const before = await tenant.list('/v1/webhooks');
    expect(await mlnd.run(['rebuild'])).toMatchObject({ code: 0 });
    await mlnd.restart('dispatcher');
    expect(await tenant.list('/v1/webhooks')).toEqual(before);
    expect(await tenant.history(webhook)).toEqual([]);
    expect(await mlnd.sql('SELECT id FROM mlnd.webhooks WHERE id = $1', [deleted.id])).toEqual([]);

    await ledger.publisher.burst(tenant, 1);
    await untilAtRest(mlnd);
    expect(visits.map(({ number }) => number)).toEqual([0, 0, 1]);
    expect(visits[2].arrival.isSignedWith(secret)).toBe(true);
  },
);
