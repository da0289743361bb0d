import { eventually } from '../../support/eventually.js';
import type { Installation } from '../../support/installation.js';
import type { Receiver } from '../../support/receiver.js';
import type { Tenant } from '../../support/tenant.js';
import { Account, type Behaviour } from './account.js';
import { untilAtRest } from './backlog.js';
import { Dice, SEED } from './dice.js';
import { Publisher } from './publisher.js';
import { reconcile } from './reconcile.js';

/** For an endpoint that fails on purpose. Any other pauses at the first failure that is counted against it. */
export const NEVER_PAUSES = { pauseThreshold: 1000 };

export interface Subscription {
  behave?: Behaviour;
  settings?: object;
  /** By default, each webhook has a tenant of its own. */
  tenant?: Tenant;
}

export interface Load {
  tenants: number;
  perSecond: number;
  retryWaitMs: number;
}

/** Knows what was published and what arrived, and in the end holds both against history. */
export class Ledger {
  readonly accounts: Account[] = [];
  readonly publisher;
  readonly dice;
  #loaded: Account[] = [];

  constructor(
    private readonly scenario: string,
    readonly mlnd: Installation,
    readonly receiver: Receiver,
    readonly load: Load,
  ) {
    this.publisher = new Publisher(mlnd);
    this.dice = new Dice(scenario);
  }

  get visits() {
    return this.accounts.flatMap(({ visits }) => visits);
  }

  /** Creates webhooks. Each is owed all of its tenant's events, so they come before the first. */
  async subscribe(count: number, { behave = () => 200, settings, tenant }: Subscription = {}) {
    const creations = Array.from({ length: count }, async () => {
      const account = new Account(tenant ?? (await this.mlnd.tenant()), this.receiver, behave);
      const { url } = account.endpoint;
      account.webhook = await account.tenant.createWebhook({ url, pauseThreshold: 1, ...settings });
      return account;
    });
    const accounts = await Promise.all(creations);
    this.accounts.push(...accounts);
    return accounts;
  }

  /** Starts the steady load, on tenants of its own, and lets it run for a moment. */
  async underLoad({ behave, settings }: Subscription = {}) {
    // One process is every endpoint. On a busy machine it could not shake 64 hands for each within the time-out.
    const subscription = { behave, settings: { maxConcurrency: 8, ...settings } };
    const accounts = (this.#loaded = await this.subscribe(this.load.tenants, subscription));
    const tenants = accounts.map(({ tenant }) => tenant);
    this.publisher.start(tenants, this.load.perSecond);
    await this.traffic();
    return accounts;
  }

  /** Waits until every webhook under load gets an event that is published that long from now, or up to a second later. */
  async traffic(seconds = 1) {
    const { perSecond, tenants } = this.load;
    const ahead = (seconds * perSecond + this.dice.below(perSecond)) / tenants;
    for (const [{ visits }, wanted] of this.#loaded.map((each) => [
      each,
      this.publisher.countOf(each.tenant) + ahead,
    ])) {
      await eventually(() => {
        if (!visits.some(({ number }) => number >= wanted)) throw new Error('Deliveries have stopped');
      }, 120_000);
    }
  }

  /** Stops the load, waits for the installation to come to rest, and prints and returns the tally. */
  async settle() {
    await this.publisher.stop();
    await untilAtRest(this.mlnd);
    const books = [];
    for (const { tenant, webhook, visits } of this.accounts) {
      const [rows, now] = await Promise.all([tenant.history(webhook), tenant.read(webhook.path)]);
      books.push({ published: this.publisher.countOf(tenant), visits, rows, webhook: now });
    }
    const tally = reconcile(books, this.load.retryWaitMs);
    const { published, lost, repeated } = tally;
    console.log(
      `published ${published}, lost ${lost}, repeated ${repeated} (seed ${SEED}): ${this.scenario}`,
    );
    return tally;
  }
}
