import { setTimeout as sleep } from 'node:timers/promises';
import { comparePlaces, type EventPlace, type RecoveryProgress, UNDELIVERED } from '@mlnd/domain';
import type { FoundEvent } from '@mlnd/read-model';
import type { Outlet } from './outlet.js';
import { nextPace, type Pace, withinPageBytes } from './pace.js';
import type { Recovering, Running, Stored } from './stored.js';

/** For the rows of events that were routed just before the recovery's end to reach Kafka. */
const SETTLE_MS = 500;
/** The most that a live event can find ahead of it, while the endpoint keeps up. */
const SLICE = 32;
/** Events that get no row for this long are queued again, and then after twice as long. */
const FIRST_PATIENCE_MS = 5 * 60_000;

/** Takes one recovery from wherever it stands to its end, a page at a time. */
export class RecoveryRun {
  constructor(
    private readonly running: Running,
    private readonly stored: Stored,
    private readonly outlet: Outlet,
    private readonly signal: AbortSignal,
    private readonly share: () => number,
  ) {}

  async finish(): Promise<void> {
    const { until } = (await this.#webhook()).recovery;
    await this.#sleep(until + SETTLE_MS - Date.now());
    const isCaughtUp = await this.stored.mark();
    await this.#poll(isCaughtUp);

    let webhook = await this.#webhook();
    let progress: RecoveryProgress = webhook.recovery;
    // The last page of an earlier run may not have gone out, so it is gone over again.
    let after = progress.confirmed;
    let pace = nextPace(webhook.settings, this.share());
    for (;;) {
      const page = await this.#pageAfter(webhook, after, pace);
      if (!(await isCaughtUp())) throw new Error('the tables are being filled again');
      const last = page.at(-1);
      if (!last)
        return this.outlet.record(webhook, { type: 'recoveryCompleted', recoveryId: this.running.id });

      progress = await this.#announce(webhook, progress, page, after);
      const lagMs = await this.#send(webhook, page, pace);
      after = { at: last.at, key: last.key };
      webhook = await this.#webhook();
      pace = nextPace(webhook.settings, this.share(), { pageSize: page.length, lagMs });
    }
  }

  async #pageAfter(webhook: Recovering, after: EventPlace | null, pace: Pace): Promise<FoundEvent[]> {
    const { since, until, includeDelivered, refusalLimit } = webhook.recovery;
    const statuses = includeDelivered ? [...UNDELIVERED, 'delivered' as const] : UNDELIVERED;
    const search = { webhook, statuses, since, until, refusalLimit, after, limit: pace.pageSize };
    return withinPageBytes(await this.stored.find({ ...search, order: 'ASC' }));
  }

  /** Before the page goes out: what was delivered cannot be found again, so a crash would leave it uncounted. */
  async #announce(
    webhook: Recovering,
    before: RecoveryProgress,
    page: FoundEvent[],
    confirmed: EventPlace | null,
  ): Promise<RecoveryProgress> {
    const fresh = page.filter((event) => !before.reached || comparePlaces(event, before.reached) > 0);
    const last = fresh.at(-1);
    if (!last) return before;
    const progress = {
      queued: before.queued + fresh.length,
      reached: { at: last.at, key: last.key },
      confirmed,
    };
    await this.outlet.record(webhook, { type: 'recoveryAdvanced', recoveryId: this.running.id, progress });
    return progress;
  }

  /** Resolves once each event has a row, with how long that took after the last had gone out. */
  async #send(webhook: Recovering, page: FoundEvent[], pace: Pace): Promise<number> {
    let untried = await this.stored.untried(this.running.id, page);
    for (let patienceMs = FIRST_PATIENCE_MS; ; patienceMs *= 2) {
      await this.#trickle(webhook, untried, pace);
      const sentAt = performance.now();
      let movedAt = sentAt;
      await this.#poll(async () => {
        const left = await this.stored.untried(this.running.id, untried);
        if (left.length < untried.length) movedAt = performance.now();
        untried = left;
        return left.length === 0 || performance.now() - movedAt > patienceMs;
      });
      if (untried.length === 0) return performance.now() - sentAt;
    }
  }

  async #trickle(webhook: Recovering, events: FoundEvent[], { perSecond }: Pace): Promise<void> {
    const startedAt = performance.now();
    for (let sent = 0; sent < events.length;) {
      this.signal.throwIfAborted();
      const slice = events.slice(sent, sent + Math.min(SLICE, Math.ceil(perSecond)));
      await this.outlet.queue(webhook, slice);
      sent += slice.length;
      await this.#sleep(startedAt + (sent / perSecond) * 1000 - performance.now());
    }
  }

  /** Asks less often the longer it takes. */
  async #poll(holds: () => Promise<boolean>): Promise<void> {
    const startedAt = performance.now();
    while (!(await holds())) await this.#sleep(Math.min(50 + (performance.now() - startedAt) / 8, 2000));
  }

  /** Once the recovery has ended, this waits for the run to be aborted. */
  async #webhook(): Promise<Recovering> {
    for (;;) {
      const webhook = await this.stored.webhookOf(this.running);
      if (webhook) return webhook;
      await this.#sleep(1000);
    }
  }

  #sleep(ms: number): Promise<void> {
    return sleep(Math.max(0, ms), undefined, { signal: this.signal });
  }
}
