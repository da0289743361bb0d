import { setTimeout as sleep } from 'node:timers/promises';
import { gate } from '../support/receiver.js';
import { NEVER_PAUSES } from './harness/ledger.js';
import { AT_LEAST_ONCE, EXACTLY_ONCE, SCALE, scenario } from './harness/scenario.js';

/** Every fifth event needs this many attempts, so a ladder that was started twice shows on each step. */
const succeedsAtAttempt =
  (last: number) =>
  ({ number, attempt }) =>
    number % 5 === 0 && attempt < last ? 503 : 200;

const signedAt = ({ arrival }) => Number(/t=(\d+)/.exec(arrival.headers['x-mlnd-signature'])[1]) * 1000;

scenario.concurrent(
  'SIGTERM and a restart of each role lose and repeat nothing',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const { mlnd, dice } = ledger;
    const status = succeedsAtAttempt(2);
    // Slow enough that each stop finds requests in flight.
    await ledger.underLoad({
      behave: (visit) => sleep(300, status(visit)),
      settings: { ...NEVER_PAUSES, maxConcurrency: 16 },
    });

    for (let round = 0; round < SCALE.rounds; round++) {
      for (const role of dice.shuffle(['api', 'dispatcher', 'projector'])) {
        expect(await mlnd.running(role)[0].stop()).toBe(0);
        await mlnd.start(role);
        await ledger.traffic();
      }
    }
    expect(await ledger.settle()).toMatchObject({ ...EXACTLY_ONCE, early: 0 });
  },
);

scenario.concurrent(
  'kill -9 of a dispatcher whose commits a hanging request holds back repeats only the last moment',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const { mlnd, load } = ledger;
    const [held, status] = [gate(), succeedsAtAttempt(4)];
    const accounts = await ledger.underLoad({
      behave: (visit) => (visit.number === 1 ? held() : status(visit)),
      settings: NEVER_PAUSES,
    });

    let excused = 0;
    for (let round = 0; round < SCALE.rounds; round++) {
      // Also long enough for the last kill's twins to have met, since a second kill forgets them.
      await ledger.traffic(10);
      await expect.poll(() => accounts.every(({ open }) => open.size > 0)).toBe(true);
      const inFlight = accounts.reduce((sum, { open }) => sum + open.size, 0);
      // Every fifth event makes three more requests.
      excused += inFlight + 2 * load.perSecond * (1 + 3 / 5);
      await mlnd.running('dispatcher')[0].kill();
      await mlnd.start('dispatcher');
    }
    held.release(200);
    await ledger.traffic();

    const tally = await ledger.settle();
    expect(tally).toMatchObject({ ...AT_LEAST_ONCE, secondLadders: 0 });
    expect(tally.repeated).toBeLessThanOrEqual(excused);
  },
);

scenario.concurrent(
  'a dispatcher frozen past its session starts no request with the old secret, and undoes no fact',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const { mlnd } = ledger;
    const [frozen] = mlnd.running('dispatcher');
    const accounts = await ledger.underLoad();
    // It goes under with work in its queue, which is due the moment that this request is answered.
    const held = gate();
    const [queued] = await ledger.subscribe(1, {
      behave: held,
      settings: { maxConcurrency: 1, ...NEVER_PAUSES },
    });
    await ledger.publisher.burst(queued.tenant, 10);
    await queued.endpoint.received();
    const all = [...accounts, queued];
    const rotate = () =>
      Promise.all(all.map(({ tenant, webhook }) => tenant.post(`${webhook.path}/rotate-secret`)));
    const views = () => Promise.all(all.map(({ tenant, webhook }) => tenant.read(webhook.path)));

    // These commands may reach its socket, to be read only after their successors were obeyed.
    frozen.freeze();
    const overtaken = rotate();
    held.release(200);
    const successor = await mlnd.start('dispatcher');
    await overtaken;
    const rotations = await rotate();
    await expect.poll(async () => Promise.all(rotations.map(statusOf))).toEqual(all.map(() => 'applied'));
    const [rotatedAt, viewsBefore] = [Date.now(), await views()];
    await ledger.traffic(2);
    // A signature's time is in whole seconds.
    await expect.poll(() => Date.now() - rotatedAt).toBeGreaterThan(1000);

    frozen.thaw();
    await ledger.traffic();
    await frozen.ready();
    await successor.stop();
    await ledger.publisher.burst(queued.tenant, 1);
    await ledger.traffic();

    const tally = await ledger.settle();
    expect(tally).toMatchObject({ ...AT_LEAST_ONCE, counted: 0 });
    // One freeze and two hand-overs. Routing again all that it slept through would repeat over 10 s of traffic.
    expect(tally.repeated).toBeLessThan(6 * ledger.load.perSecond);
    expect(await views()).toEqual(viewsBefore);
    for (const [index, { visits }] of all.entries()) {
      const later = visits.filter((visit) => signedAt(visit) >= rotatedAt);
      expect(later.length).toBeGreaterThan(0);
      expect(later.filter(({ arrival }) => !arrival.isSignedWith(rotations[index].body.secret))).toEqual([]);
    }

    async function statusOf({ status, headers }, index: number) {
      return status === 200 ? 'applied' : (await all[index].tenant.read(headers.get('location'))).status;
    }
  },
);

scenario.concurrent(
  'with dispatchers going 1, 3, 1 every waiting retry fires, and none early',
  async ({ openLedger, expect }) => {
    // Each wait passes through two tiers, and ends in memory.
    const ledger = await openLedger({ retryWaitMs: 11_500 });
    const { mlnd, dice } = ledger;
    await ledger.underLoad({ behave: succeedsAtAttempt(2), settings: NEVER_PAUSES });

    for (let round = 0; round < SCALE.rounds; round++) {
      await Promise.all([mlnd.start('dispatcher'), mlnd.start('dispatcher')]);
      await ledger.traffic(2);
      for (const leaver of dice.shuffle(mlnd.running('dispatcher')).slice(1)) {
        expect(await leaver.stop()).toBe(0);
        await ledger.traffic();
      }
    }
    expect(await ledger.settle()).toMatchObject({ ...AT_LEAST_ONCE, early: 0, blamed: 0 });
  },
);

scenario.concurrent(
  'a receiver that takes 14 s, with a 10 s session, gets one request and causes no rebalance',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const [dispatcher] = ledger.mlnd.running('dispatcher');
    const joins = () => dispatcher.stderr.match(/Joined the consumer group/g).length;
    const [slow] = await ledger.subscribe(1, { behave: () => sleep(14_000, 200) });
    await ledger.underLoad();
    const joinsBefore = joins();

    await ledger.publisher.burst(slow.tenant, 1);
    await expect.poll(() => slow.accepted.size).toBe(1);

    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
    expect(slow.visits).toHaveLength(1);
    expect(joins()).toBe(joinsBefore);
  },
);
