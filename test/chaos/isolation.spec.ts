import { setTimeout as sleep } from 'node:timers/promises';
import { gate } from '../support/receiver.js';
import type { Account } from './harness/account.js';
import { EXACTLY_ONCE, IS_LONG, scenario } from './harness/scenario.js';

const openAt = (accounts: Account[]) => accounts.reduce((sum, { open }) => sum + open.size, 0);

scenario.concurrent(
  'healthy deliveries all arrive while hundreds of requests hang',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const { publisher } = ledger;
    const [held, tenant] = [gate(), await ledger.mlnd.tenant()];
    const hanging = await ledger.subscribe(100, { tenant, behave: held });
    await publisher.burst(tenant, 6);
    await expect.poll(() => openAt(hanging)).toBeGreaterThanOrEqual(400);

    const healthy = await ledger.underLoad();
    await publisher.burst(tenant, 6);
    await ledger.traffic(3);
    await publisher.stop();
    await expect
      .poll(() => healthy.map(({ accepted }) => accepted.size))
      .toEqual(healthy.map((account) => publisher.countOf(account.tenant)));
    expect(openAt(hanging)).toBeGreaterThanOrEqual(400);

    held.release(200);
    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
  },
);

scenario.concurrent(
  'maxConcurrency and rateLimit are never exceeded, and what is put off arrives exactly once',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const [maxConcurrency, rateLimit] = [3, 20];
    const [narrow] = await ledger.subscribe(1, {
      behave: () => sleep(100, 200),
      settings: { maxConcurrency },
    });
    const [paced] = await ledger.subscribe(1, { settings: { rateLimit } });
    await ledger.underLoad();

    const publishedAt = Date.now();
    await Promise.all([narrow, paced].map(({ tenant }) => ledger.publisher.burst(tenant, 200)));
    await ledger.traffic(3);

    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
    expect(
      await ledger.mlnd.running('dispatcher')[0].metric('mlnd_deliveries_put_off_total'),
    ).toBeGreaterThan(0);
    expect(narrow.mostOpen).toBe(maxConcurrency);
    // Counted from before the first could start, so a request that is slow to arrive cannot seem too fast.
    const allowedBy = (at: number) => rateLimit * (1 + (at - publishedAt) / 1000) + 1;
    expect(paced.visits.filter(({ arrival }, index) => index + 1 > allowedBy(arrival.at))).toEqual([]);
  },
);

// It takes some 2,400 connections and tens of thousands of deliveries.
scenario.runIf(IS_LONG)(
  'one tenant cannot take the whole pool of requests',
  async ({ openLedger, expect, onTestFinished }) => {
    const ledger = await openLedger();
    const [sharedRequests, ownRequests] = [4096, 4];
    // An endpoint may borrow only while it answers, so these answer their oldest request twice a second.
    const answers = new Map();
    const released = gate();
    const behave = (visit) => Promise.race([released(), new Promise((answer) => answers.set(visit, answer))]);
    const tenant = await ledger.mlnd.tenant();
    const greedy = await ledger.subscribe(100, { tenant, behave });
    const [modest] = await ledger.subscribe(1, { behave });
    let mostOpen = 0;
    const trickle = setInterval(() => {
      mostOpen = Math.max(mostOpen, openAt(greedy));
      for (const { open } of ledger.accounts) answers.get(open.values().next().value)?.(200);
    }, 500);
    onTestFinished(() => clearInterval(trickle));

    const share = sharedRequests / 2 + greedy.length * ownRequests;
    async function pressUntil(pressed: Account['tenant'], isEnough: () => boolean) {
      await expect
        .poll(async () => isEnough() || ledger.publisher.burst(pressed, 4), {
          interval: 500,
          timeout: 120_000,
        })
        .toBe(true);
    }
    await pressUntil(tenant, () => mostOpen > 0.95 * share);
    await ledger.publisher.burst(tenant, 16);
    await pressUntil(modest.tenant, () => modest.mostOpen >= 4 * ownRequests);

    released.release(200);
    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
    expect(mostOpen).toBeLessThanOrEqual(share);
  },
);
