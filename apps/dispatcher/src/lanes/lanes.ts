import type { Lease } from '@mlnd/kafka';
import { HandshakeQueue } from './handshake-queue.js';
import { Lane, type Queueable, weightOf } from './lane.js';
import { type Answer, type Limits, OWN_REQUESTS } from './pace.js';
import { Pool } from './pool.js';

const MEMORY_BYTES = 48 * 1024 * 1024;
const SHARED_REQUESTS = 4096;
/** Answers are read between turns of the event loop, so a busy process keeps only a few turns' worth in flight. */
const STARTS_PER_TURN = 64;
const SWEEP_EVERY_MS = 1000;
const UNLIMITED: Limits = { maxConcurrency: Infinity, rateLimit: null };

export interface LaneHooks<Job> {
  lease: Pick<Lease, 'isHeld' | 'whenHeld'>;
  limitsOf(webhookId: string): Limits | undefined;
  /** Whether a request that started now would find no open connection. */
  needsHandshake(webhookId: string): boolean;
  /** Resolves with nothing if the job ended without a request. Never rejects. */
  run(job: Job): Promise<Answer | undefined>;
  /** Takes back a job, with its ticket, to be offered again after about that long. */
  putOff(job: Job, waitMs: number): void;
}

/** Answers "what can I run?": one lane for each webhook, served in turn, within bounded requests and bytes. */
export class Lanes<Job extends Queueable> {
  readonly #lanes = new Map<string, Lane<Job>>();
  /** Lanes that may be able to start a job, in the order of their turns. */
  readonly #ready = new Set<Lane<Job>>();
  readonly #memory = new Pool(MEMORY_BYTES);
  readonly #requests = new Pool(SHARED_REQUESTS);
  readonly #handshakes = {
    // Even a busy process opens 100 first connections a second. Further ones would make it no faster.
    resting: new HandshakeQueue<Lane<Job>>({ idleMs: 1, anywayMs: 10 }, () => this.#requestTurn()),
    answering: new HandshakeQueue<Lane<Job>>({ idleMs: 1, anywayMs: 100 }, () => this.#requestTurn()),
    // At most 110 a second, which also bounds the sockets that hang.
    silent: new HandshakeQueue<Lane<Job>>({ idleMs: 10, anywayMs: 100 }, () => this.#requestTurn()),
  };
  #waitingForRoom: (() => void)[] = [];
  #turnIsDue = false;

  constructor(private readonly hooks: LaneHooks<Job>) {
    setInterval(() => this.#sweep(), SWEEP_EVERY_MS).unref();
  }

  get size(): number {
    return this.#lanes.size;
  }

  get bytes(): number {
    return this.#memory.used;
  }

  get hasJobsToStart(): boolean {
    return this.#ready.size > 0;
  }

  /** Queues the job, or puts it off. */
  offer(job: Job, { id, tenantId }: { id: string; tenantId: string }): void {
    let lane = this.#lanes.get(id);
    if (!lane) this.#lanes.set(id, (lane = new Lane(id, tenantId)));
    const now = (lane.usedAt = performance.now());
    if (!lane.hasRoomFor(job, this.#limitsOf(lane), this.#memory, now)) return this.#putOff(lane, job, now);

    lane.line.serve(job.ticket);
    job.ticket = undefined;
    lane.queue.push(job);
    this.#weigh(lane, weightOf(job));
    const needsNoTurn = !this.#turnIsDue && lane.pace.running === 0 && this.hooks.lease.isHeld;
    if (needsNoTurn && this.#tryToStart(lane)) this.#requestTurn();
    else this.#wake(lane);
  }

  /** Resolves in a later turn, once every job that is still queued is held back by its own lane or a handshake. */
  caughtUp(): Promise<void> {
    this.#requestTurn();
    return new Promise((resolve) => this.#waitingForRoom.push(resolve));
  }

  /** Empties every queue. */
  evacuate(): Job[] {
    return [...this.#lanes.values()].flatMap((lane) => this.#removeBeyond(lane, 0));
  }

  #wake(lane: Lane<Job>): void {
    if (lane.queue.isEmpty()) return;
    this.#ready.add(lane);
    this.#requestTurn();
  }

  #requestTurn(): void {
    if (this.#turnIsDue) return;
    this.#turnIsDue = true;
    setImmediate(() => this.#takeTurn());
  }

  #takeTurn(): void {
    const { lease } = this.hooks;
    if (!lease.isHeld) return void lease.whenHeld().then(() => this.#takeTurn());
    this.#turnIsDue = false;

    this.#startReadyLanes();
    for (const queue of Object.values(this.#handshakes)) {
      for (let lane = queue.next(); lane; lane = queue.next()) this.#tryToStart(lane, queue);
    }
    if (this.#ready.size > 0) this.#requestTurn();
    else for (const resolve of this.#waitingForRoom.splice(0)) resolve();
  }

  #startReadyLanes(): void {
    let starts = 0;
    // A Set's iterator also visits what is added meanwhile, so a lane that started a job goes to the back.
    for (const lane of this.#ready) {
      this.#ready.delete(lane);
      if (this.#tryToStart(lane) && ++starts === STARTS_PER_TURN) return;
    }
  }

  /** A lane opens a connection only when it is `calledBy` the queue that it belongs in. */
  #tryToStart(lane: Lane<Job>, calledBy?: HandshakeQueue<Lane<Job>>): boolean {
    const { pace } = lane;
    const [limits, now] = [this.#limitsOf(lane), performance.now()];
    if (lane.queue.isEmpty() || !lane.hasFreeSlot(limits, this.#requests, now)) return false;

    const waitMs = pace.nextStartAt(limits) - now;
    if (waitMs > 0) {
      // The sweep looks again after a longer wait, by when the limit may have changed.
      if (waitMs < SWEEP_EVERY_MS) lane.timer ??= setTimeout(() => this.#wakeFromTimer(lane), waitMs);
      return false;
    }
    if (this.hooks.needsHandshake(lane.webhookId)) {
      const queue = this.#handshakes[pace.standing(now)];
      if (queue !== calledBy) {
        queue.add(lane);
        return false;
      }
      queue.spend();
    }

    const job = lane.queue.shift() as Job;
    if (pace.running >= OWN_REQUESTS) this.#requests.take(lane.tenantId, 1);
    pace.started(limits, now);
    void this.hooks.run(job).then((answer) => this.#finished(lane, job, answer, now));
    if (!lane.queue.isEmpty()) this.#ready.add(lane);
    return true;
  }

  #wakeFromTimer(lane: Lane<Job>): void {
    lane.timer = undefined;
    this.#wake(lane);
  }

  #finished(lane: Lane<Job>, job: Job, answer: Answer | undefined, startedAt: number): void {
    const now = (lane.usedAt = performance.now());
    lane.pace.finished(answer, now - startedAt, now);
    if (lane.pace.running >= OWN_REQUESTS) this.#requests.giveBack(lane.tenantId, 1);
    this.#weigh(lane, -weightOf(job));
    this.#wake(lane);
  }

  /** Takes back what a lane borrowed before its endpoint fell silent, and forgets lanes that are idle. */
  #sweep(): void {
    const now = performance.now();
    for (const lane of this.#lanes.values()) {
      if (lane.bytes > 0) {
        const excess = this.#removeBeyond(lane, lane.keeps(this.#memory, now));
        for (const job of excess) this.#putOff(lane, job, now);
        this.#wake(lane);
      } else if (now > lane.rememberedUntil(this.#limitsOf(lane))) this.#lanes.delete(lane.webhookId);
    }
  }

  #removeBeyond(lane: Lane<Job>, kept: number): Job[] {
    const removed = lane.queue.length > kept ? (lane.queue.remove(kept, lane.queue.length - kept) ?? []) : [];
    for (const job of removed) this.#weigh(lane, -weightOf(job));
    return removed;
  }

  #putOff(lane: Lane<Job>, job: Job, now: number): void {
    this.hooks.putOff(job, lane.putOff(job, this.#limitsOf(lane), now));
  }

  #weigh(lane: Lane<Job>, bytes: number): void {
    lane.bytes += bytes;
    this.#memory.take(lane.tenantId, bytes);
  }

  #limitsOf(lane: Lane<Job>): Limits {
    return this.hooks.limitsOf(lane.webhookId) ?? UNLIMITED;
  }
}
