import { setTimeout as sleep } from 'node:timers/promises';
import { describe } from 'vitest';
import { eventually } from '../support/eventually.js';
import type { Installation } from '../support/installation.js';
import { AT_LEAST_ONCE, IS_LONG, SCALE, scenario } from './harness/scenario.js';

const UNHARMED = { ...AT_LEAST_ONCE, blamed: 0, counted: 0 };

const partitionsOf = (mlnd: Installation) =>
  mlnd.kafka.administer(async (admin) => {
    const { topics } = await admin.fetchTopicMetadata();
    return topics.flatMap(({ name, partitions }) => partitions.map((each) => ({ topic: name, ...each })));
  });

/** As an operator waits between the steps of a rolling restart. */
const untilReplicated = (mlnd: Installation) =>
  eventually(async () => {
    const lagging = (await partitionsOf(mlnd)).filter(({ isr }) => isr.length < 3);
    if (lagging.length > 0)
      throw new Error(`${lagging.length} partitions have fewer than 3 replicas in sync`);
  }, 120_000);

const exitedRoles = (mlnd: Installation) =>
  ['api', 'dispatcher', 'projector'].filter((role) => mlnd.running(role).length === 0);

describe.runIf(IS_LONG)('on three brokers', () => {
  scenario(
    'a rolling restart of the brokers loses nothing and moves no counter',
    async ({ openLedger, servers: { cluster }, expect }) => {
      const ledger = await openLedger();
      await ledger.underLoad();

      for (const id of ledger.dice.shuffle(cluster.ids)) {
        await untilReplicated(ledger.mlnd);
        await cluster.stop(id);
        await ledger.traffic();
        await cluster.startAll();
      }
      await ledger.traffic();
      expect(await ledger.settle()).toMatchObject(UNHARMED);
    },
  );

  scenario(
    'kill -9 of a leader loses nothing and moves no counter',
    async ({ openLedger, servers: { cluster }, expect }) => {
      const ledger = await openLedger();
      const { mlnd } = ledger;
      await ledger.underLoad();

      // The second is also the coordinator of every consumer group.
      for (const led of [`${mlnd.env.MLND_TOPIC_PREFIX}deliveries`, '__consumer_offsets']) {
        await untilReplicated(mlnd);
        const partitions = (await partitionsOf(mlnd)).filter(({ topic }) => topic === led);
        await cluster.kill(ledger.dice.shuffle(partitions)[0].leader);
        await ledger.traffic(3);
        await cluster.startAll();
      }
      await ledger.traffic();
      expect(await ledger.settle()).toMatchObject(UNHARMED);
    },
  );

  scenario(
    'with all brokers down every role says so, picks up again by itself, and loses nothing',
    async ({ openLedger, servers: { cluster }, expect }) => {
      const ledger = await openLedger();
      const { mlnd } = ledger;
      const roles = mlnd.processes.filter(({ isRunning }) => isRunning);
      const [{ tenant, webhook }] = await ledger.underLoad();

      await cluster.killAll();
      const outage = sleep(SCALE.outageMs);
      for (const role of roles) {
        await expect.poll(async () => (await role.readyz()).problems.join()).toMatch(/kafka: unreachable/);
      }
      expect((await tenant.get(`${webhook.path}/deliveries`)).status).toBe(200);
      expect((await tenant.patch(webhook.path, { description: 'refused' })).status).toBe(503);
      await outage;

      await cluster.startAll();
      await Promise.all(roles.map((role) => role.ready()));
      await ledger.traffic(3);
      expect((await tenant.patch(webhook.path, { description: 'taken' })).status).toBeOneOf([200, 202]);
      expect(await ledger.settle()).toMatchObject(UNHARMED);
      expect(await tenant.read(webhook.path)).toMatchObject({ description: 'taken' });
      expect(exitedRoles(mlnd)).toEqual([]);
    },
  );
});
