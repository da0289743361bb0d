import { setTimeout as sleep } from 'node:timers/promises';
import { type KafkaClient, type Position, type Topic, TopicReader } from '@mlnd/kafka';
import { hasProjected } from '@mlnd/read-model';
import { log } from '@mlnd/runtime';
import type { DataSource, EntityManager } from 'typeorm';
import { Checkpoints } from './checkpoints.js';

const CHECK_EVERY_MS = 2000;

/** The tables are not where a batch expected them: a rebuild, another projector or an operator was at them. */
class Diverged extends Error {}

/** Reading from one set of stored checkpoints, until they diverge or a batch fails. */
interface Pass {
  checkpoints: Checkpoints;
  ending: AbortController;
}

/**
 * Keeps the tables up with some topics. No batch is ever tried again: after any doubt, even about a commit,
 * reading starts over from the checkpoints that Postgres holds.
 */
export class Follower {
  readonly reader: TopicReader;
  #pass: Pass | undefined;

  constructor(
    private readonly database: DataSource,
    private readonly kafka: KafkaClient,
    readonly topics: readonly Topic[],
    fetch?: ConstructorParameters<typeof TopicReader>[2],
  ) {
    this.reader = new TopicReader(kafka, topics, fetch);
  }

  /** Follows until `signal` aborts, and throws if Postgres fails. */
  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const checkpoints = await Checkpoints.load(this.database.manager, this.topics);
      const pass = { checkpoints, ending: new AbortController() };
      const cause = await this.#follow(pass, signal);
      if (signal.aborted) return;
      if (!(cause instanceof Diverged)) throw cause;
      log.info({ topics: this.topics }, 'The checkpoints were moved; reading on from there');
    }
  }

  /** Commits what `write` does together with the checkpoints, or nothing. */
  async commit(positions: Position[], write: (manager: EntityManager) => Promise<void>): Promise<void> {
    const pass = this.#pass;
    if (!pass) return;
    try {
      await this.database.transaction(async (manager) => {
        if (!(await pass.checkpoints.move(manager, positions))) throw new Diverged();
        await write(manager);
      });
      pass.checkpoints.remember(positions);
    } catch (error) {
      pass.ending.abort(error);
    }
  }

  get isFollowing(): boolean {
    return this.#pass !== undefined;
  }

  /** How many records the topics hold that the tables do not. */
  async lag(topics = this.topics): Promise<number> {
    return this.reader.distanceTo(await this.kafka.offsets(topics, 'latest'));
  }

  /** Resolves with what ended the pass. */
  async #follow(pass: Pass, signal: AbortSignal): Promise<unknown> {
    if (signal.aborted) return signal.reason;
    const { ending } = pass;
    const end = () => ending.abort(signal.reason);
    signal.addEventListener('abort', end);
    const ended = new Promise((resolve) =>
      // At once, so that no later batch is written and the reader counts none as handled.
      ending.signal.addEventListener('abort', () => {
        this.#pass = undefined;
        void this.reader.suspend();
        signal.removeEventListener('abort', end);
        resolve(ending.signal.reason);
      }),
    );

    this.#pass = pass;
    this.reader.readFrom(pass.checkpoints.positions);
    this.#watch(pass).catch((error: unknown) => ending.abort(error));
    return ended;
  }

  /** Notices emptied tables also while no batch comes. */
  async #watch({ checkpoints, ending }: Pass): Promise<never> {
    for (;;) {
      await sleep(CHECK_EVERY_MS, undefined, { signal: ending.signal });
      if (!(await hasProjected(this.database, checkpoints.positions))) throw new Diverged();
    }
  }
}
