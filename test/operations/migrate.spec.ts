import kafkajs from 'kafkajs';
import { expect, it, onTestFinished } from 'vitest';
import { eventually } from '../support/eventually.js';
import { install, prepareInstallation } from '../support/installation.js';
import { startReceiver } from '../support/receiver.js';

async function closedAfterTest(starting) {
  const started = await starting;
  onTestFinished(() => started.close());
  return started;
}

const nameOf = (mlnd, topic) => mlnd.env.MLND_TOPIC_PREFIX + topic;

async function configOf(mlnd, topic) {
  const { resources } = await mlnd.kafka.administer((admin) =>
    admin.describeConfigs({
      resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: nameOf(mlnd, topic) }],
    }),
  );
  return Object.fromEntries(
    resources[0].configEntries.map(({ configName, configValue }) => [configName, configValue]),
  );
}

it('migrates twice at once, shortens a retention only when told to, and resets nothing else', async () => {
  const mlnd = await closedAfterTest(prepareInstallation());
  expect((await mlnd.run(['dispatcher'])).stderr).toMatch(
    /^mlnd: Topic .* does not exist: run `mlnd migrate`\n$/,
  );

  // As a platform that was publishing before would have made it, with Kafka's default of CreateTime.
  await mlnd.kafka.administer((admin) =>
    admin.createTopics({
      waitForLeaders: false,
      topics: [
        {
          topic: nameOf(mlnd, 'events'),
          numPartitions: 1,
          configEntries: [{ name: 'retention.ms', value: '-1' }],
        },
      ],
    }),
  );
  const runs = await Promise.all([mlnd.run(['migrate']), mlnd.run(['migrate'])]);
  expect(runs).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect(runs[0].stderr).toContain('events keeps its retention.ms of -1: set MLND_RETENTION');
  expect(await configOf(mlnd, 'events')).toMatchObject({ 'retention.ms': '-1' });
  expect(await mlnd.kafka.topics()).toHaveLength(13);
  expect(await configOf(mlnd, 'webhooks')).toMatchObject({ 'cleanup.policy': 'compact' });

  expect(await mlnd.run(['migrate'], { MLND_RETENTION: '3d' })).toMatchObject({ code: 0 });
  await eventually(async () =>
    expect(await configOf(mlnd, 'attempts')).toMatchObject({
      'retention.ms': `${3 * 86_400_000}`,
      'max.message.bytes': '4194304',
      'message.timestamp.type': 'LogAppendTime',
    }),
  );
  expect(await configOf(mlnd, 'events')).toMatchObject({
    'retention.ms': `${3 * 86_400_000}`,
    'message.timestamp.type': 'LogAppendTime',
  });
  expect(await configOf(mlnd, 'retry.1h')).toMatchObject({ 'retention.ms': `${7 * 86_400_000}` });
});

it('refuses a partition count that would split a webhook between dispatchers', async () => {
  const mlnd = await closedAfterTest(install({ roles: [] }));
  expect(await mlnd.run(['migrate'], { MLND_PARTITIONS: '5' })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('MLND_PARTITIONS must stay 2'),
  });

  await mlnd.kafka.administer((admin) =>
    admin.createPartitions({ topicPartitions: [{ topic: nameOf(mlnd, 'retry.1m'), count: 3 }] }),
  );
  expect(await mlnd.run(['dispatcher'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /retry\.1m has 3 partitions, but every topic partitioned by webhook must have 2/,
    ),
  });
});

it('lets the operator choose where to go on when Kafka has lost a position, and guesses nothing', async () => {
  const receiver = await closedAfterTest(startReceiver());
  const mlnd = await closedAfterTest(install({ reaches: [receiver] }));
  const [tenant, endpoint] = [await mlnd.tenant(), receiver.endpoint()];
  await tenant.createWebhook({ url: endpoint.url });
  const emit = (name) =>
    mlnd.kafka.publish(tenant.event({ data: { message_id: name, state_version: 1 } }), { partition: 0 });
  const arrived = async (count) => (await endpoint.received(count)).map(({ json }) => json.data.message_id);
  const refusal = {
    code: 1,
    stderr: expect.stringContaining('`mlnd migrate --missing-offsets earliest|latest|<time>`'),
  };

  await emit('before');
  await arrived(1);
  await mlnd.running('dispatcher')[0].stop();
  await mlnd.kafka.administer((admin) => admin.deleteGroups([nameOf(mlnd, 'mlnd-router')]));
  const [{ logAppendTime }] = await emit('forgotten');
  expect(await Promise.all([mlnd.run(['dispatcher']), mlnd.run(['migrate'])])).toMatchObject([
    refusal,
    refusal,
  ]);

  const since = new Date(Number(logAppendTime)).toISOString();
  expect(await mlnd.run(['migrate', '--missing-offsets', since])).toMatchObject({ code: 0 });
  const dispatcher = await mlnd.start('dispatcher');
  expect(await arrived(2)).toEqual(['before', 'forgotten']);

  await dispatcher.stop();
  await emit('expired');
  await emit('kept');
  await mlnd.kafka.administer(async (admin) => {
    // kafkajs looks for the leader without loading the topic's metadata.
    await admin.fetchTopicOffsets(nameOf(mlnd, 'events'));
    await admin.deleteTopicRecords({
      topic: nameOf(mlnd, 'events'),
      partitions: [{ partition: 0, offset: '3' }],
    });
  });
  expect(await mlnd.run(['dispatcher'])).toMatchObject(refusal);
  expect(await mlnd.run(['migrate', '--missing-offsets', 'earliest'])).toMatchObject({ code: 0 });
  await mlnd.start('dispatcher');
  expect(await arrived(3)).toEqual(['before', 'forgotten', 'kept']);

  await mlnd.kafka.administer((admin) =>
    admin.createPartitions({ topicPartitions: [{ topic: nameOf(mlnd, 'events'), count: 3 }] }),
  );
  await mlnd.kafka.administer(async (admin) =>
    eventually(async () => expect(await admin.fetchTopicOffsets(nameOf(mlnd, 'events'))).toHaveLength(3)),
  );
  const producer = mlnd.kafka.client.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  await producer.connect();
  const value = JSON.stringify(
    tenant.event({ data: { message_id: 'in a new partition', state_version: 1 } }),
  );
  await producer.send({ topic: nameOf(mlnd, 'events'), messages: [{ partition: 2, value }] });
  await producer.disconnect();
  // A running dispatcher would notice the partition within five minutes.
  await mlnd.restart('dispatcher');
  expect((await arrived(4)).at(-1)).toBe('in a new partition');
});
