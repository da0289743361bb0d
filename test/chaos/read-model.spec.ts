import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres } from '../../apps/cli/src/local/postgres.js';
import { atLeast } from '../support/eventually.js';
import { endsOf } from './harness/backlog.js';
import { type Ledger, NEVER_PAUSES } from './harness/ledger.js';
import { EXACTLY_ONCE, SCALE, scenario } from './harness/scenario.js';

const failingAtFirst = {
  behave: ({ number, attempt }) => (number % 5 === 0 && attempt === 1 ? 503 : 200),
  settings: NEVER_PAUSES,
};

const histories = ({ accounts }: Ledger) =>
  Promise.all(accounts.map(({ tenant, webhook }) => tenant.history(webhook)));

async function answersAbout({ tenant, webhook }) {
  const rows = await tenant.history(webhook);
  // The window and its buckets follow the clock.
  const { since: _since, buckets: _buckets, ...stats } = await tenant.read(`${webhook.path}/stats`);
  return {
    rows,
    stats,
    events: await tenant.list(`${webhook.path}/events`),
    message: (await tenant.get(`/v1/messages/${rows[0].messageId}`)).body,
    details: await Promise.all(
      rows.slice(0, 5).map((row) => tenant.read(`${webhook.path}/deliveries/${row.publicId}`)),
    ),
    webhooks: await tenant.list('/v1/webhooks'),
    notifications: await tenant.list('/v1/notifications'),
  };
}

scenario.concurrent(
  'after kill -9 of the projector a standby takes over, and each attempt is exactly one row',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const { mlnd } = ledger;
    const [{ tenant, webhook }] = await ledger.underLoad(failingAtFirst);

    for (let round = 0; round < SCALE.rounds; round++) {
      const [active] = mlnd.running('projector');
      await mlnd.start('projector');
      await ledger.traffic();
      await active.kill();
      await tenant.rows(webhook, 1, { since: new Date().toISOString() });
    }
    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
  },
);

scenario.concurrent(
  'while Postgres is down deliveries go on and /readyz says so, and then each attempt is exactly one row',
  async ({ openLedger, folder, expect, onTestFinished }) => {
    const place = { folder: join(folder, 'failing-postgres') };
    let postgres = await startPostgres(place);
    onTestFinished(() => postgres.stop());
    const ledger = await openLedger({ postgresUrl: postgres.url });
    const [[api], [dispatcher], [projector]] = ['api', 'dispatcher', 'projector'].map((role) =>
      ledger.mlnd.running(role),
    );
    const [{ tenant, webhook }] = await ledger.underLoad(failingAtFirst);

    // Postgres's own way to crash: it forgets the commits that it had not flushed.
    process.kill(postgres.pid, 'SIGQUIT');
    await postgres.ended;
    const outage = sleep(SCALE.outageMs);
    for (const role of [api, projector]) {
      await expect.poll(async () => (await role.readyz()).problems.join()).toMatch(/postgres/i);
    }
    expect((await tenant.get(webhook.path)).status).toBe(503);
    await outage;
    await ledger.traffic();
    expect((await dispatcher.readyz()).status).toBe(200);

    postgres = await startPostgres({ ...place, port: postgres.port });
    await Promise.all([api.ready(), projector.ready()]);
    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
  },
);

scenario.concurrent(
  'a rebuild at rest changes no answer, and sends and notifies nothing',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const { mlnd } = ledger;
    // Beside the load, one that was paused, resumed and paused again, and whose first notification was read.
    const [tenant, refusing] = [await mlnd.tenant(), ledger.receiver.endpoint(404)];
    const webhook = await tenant.createWebhook({ url: refusing.url, pauseThreshold: 1 });
    const notifications = (count: number) =>
      atLeast(count, 'notifications', () => tenant.list('/v1/notifications'));
    await tenant.emit();
    const [notification] = await notifications(1);
    await tenant.post(`/v1/notifications/${notification.id}/read`);
    await tenant.post(`${webhook.path}/resume`);
    await expect.poll(() => tenant.read(webhook.path)).toMatchObject({ isActive: true });
    await tenant.emit();
    await notifications(2);
    await ledger.underLoad(failingAtFirst);
    await ledger.traffic(SCALE.rounds);
    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);

    const topics = await mlnd.kafka.topics();
    const state = async () => ({
      answers: await Promise.all([...ledger.accounts, { tenant, webhook }].map(answersAbout)),
      ends: await mlnd.kafka.administer((admin) => endsOf(mlnd, admin, topics)),
      requests: ledger.visits.length + refusing.requests.length,
    });
    const before = await state();
    // Only a rebuild that really reads the topics can bring these back.
    await mlnd.sql('TRUNCATE mlnd.attempts, mlnd.events, mlnd.notifications');
    expect(await mlnd.run(['rebuild'])).toMatchObject({ code: 0 });
    expect(await state()).toEqual(before);
  },
);

scenario.concurrent(
  'a rebuild under load leaves old rows unchanged, and the ledger reconciles',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const [{ tenant, webhook }] = await ledger.underLoad(failingAtFirst);
    await tenant.rows(webhook, 5);

    for (let round = 0; round < SCALE.rounds; round++) {
      const before = await histories(ledger);
      const rebuild = ledger.mlnd.spawn(['rebuild']);
      while (rebuild.isRunning) await sleep(50, await tenant.read(`${webhook.path}/deliveries`));
      expect(await rebuild.exited).toBe(0);

      const after = new Map((await histories(ledger)).flat().map((row) => [row.publicId, row]));
      expect(before.flat().map(({ publicId }) => after.get(publicId))).toEqual(before.flat());
      await ledger.traffic();
    }
    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
  },
);
