import { setTimeout as sleep } from 'node:timers/promises';
import {
  admitAddresses,
  type Allowance,
  type Destination,
  HTTPS_PORT,
  readDestination,
  type Refusal,
  REFUSAL_WORDS,
} from '@mlnd/domain';
import { CachingResolver, type Resolver } from './resolver.js';

const PATIENCE_MS = 1500;

type Verdict = readonly string[] | Refusal;

/** Decides where requests may go: for the API when a URL is saved, and for the dispatcher on every hop. */
export class DestinationGuard {
  // Classifying takes several µs an address, so a verdict stands while the resolver's answer does.
  readonly #verdicts = new WeakMap<Destination, { answer: readonly string[]; verdict: Verdict }>();

  constructor(
    private readonly allow: readonly Allowance[],
    private readonly resolver: Resolver = new CachingResolver(),
  ) {}

  /** The addresses that may be dialled now, or why there are none. Rejects as the resolver does. */
  async admit(destination: Destination): Promise<Verdict> {
    const answer = destination.literal ?? (await this.resolver.resolve(destination.host));
    const last = this.#verdicts.get(destination);
    if (last?.answer === answer) return last.verdict;
    const verdict = admitAddresses(answer, destination.port, this.allow);
    this.#verdicts.set(destination, { answer, verdict });
    return verdict;
  }

  /** Why a tenant may not save this URL, in words that follow "url". */
  async refusalOf(url: string): Promise<string | undefined> {
    const destination = readDestination(url, this.allow);
    const verdict = typeof destination === 'string' ? destination : await this.#admitSoon(destination);
    return typeof verdict === 'string' ? REFUSAL_WORDS[verdict].rule : undefined;
  }

  /** A name may be set up after its webhook. Another port, though, is open only to known addresses. */
  #admitSoon(destination: Destination): Promise<Verdict> {
    const unresolved: Verdict = destination.port === HTTPS_PORT ? [] : 'port';
    return Promise.race([
      this.admit(destination).catch(() => unresolved),
      sleep(PATIENCE_MS, unresolved, { ref: false }),
    ]);
  }
}
