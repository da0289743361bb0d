import type { RecordWithTtl } from 'node:dns';
import { Resolver as Channel } from 'node:dns/promises';
import { LRUCache } from 'lru-cache';
import { errorCode } from '../errors.js';
import { HostsFile } from './hosts-file.js';
import { assertDescriptorFree, isLocalFault } from './local-fault.js';

export interface Resolver {
  /** At least one address. Rejects with `ENOTFOUND`, with `EAI_AGAIN`, or with a fault of this machine. */
  resolve(name: string): Promise<readonly string[]>;
}

const MAX_NAMES = 50_000;
const MIN_TTL_SECONDS = 1;
const MAX_TTL_SECONDS = 3600;

// How long one family's addresses wait for the other's. IPv4 gets time to resend a lost query,
// because many machines have no IPv6 route, and would fail an attempt on half an answer.
const WAIT_FOR_IPV6_MS = 50;
const WAIT_FOR_IPV4_MS = 2500;

/** One family's records: none if the name has none, undefined if DNS could not say. */
type Records = RecordWithTtl[] | undefined;

/**
 * Resolves on the event loop, through c-ares. `dns.lookup` holds one of libuv's four threads
 * for each name, so a few tenants with dead name servers would stall everyone's lookups.
 */
export class CachingResolver implements Resolver {
  readonly #channel = new Channel({ timeout: 1000, tries: 3 });
  readonly #answers = new LRUCache<string, readonly string[]>({ max: MAX_NAMES, ttlResolution: 0 });
  readonly #lookups = new Map<string, Promise<readonly string[]>>();
  readonly #hosts: HostsFile;

  constructor({ servers, hostsFile = '/etc/hosts' }: { servers?: string[]; hostsFile?: string } = {}) {
    if (servers) this.#channel.setServers(servers);
    this.#hosts = new HostsFile(hostsFile);
  }

  async resolve(name: string): Promise<readonly string[]> {
    const known = this.#answers.get(name) ?? this.#lookups.get(name) ?? this.#hosts.addressesOf(name);
    if (known) return known;
    const lookup = this.#lookUp(name).finally(() => this.#lookups.delete(name));
    this.#lookups.set(name, lookup);
    return lookup;
  }

  async #lookUp(name: string): Promise<readonly string[]> {
    // c-ares reports a socket that it could not open as a server that refused, so ask the system.
    assertDescriptorFree();
    const a = recordsOf(this.#channel.resolve4(name, { ttl: true }));
    const aaaa = recordsOf(this.#channel.resolve6(name, { ttl: true }));
    const [v4, v6] = await Promise.all([
      unlessOutwaited(a, aaaa, WAIT_FOR_IPV4_MS),
      unlessOutwaited(aaaa, a, WAIT_FOR_IPV6_MS),
    ]);

    const records = alternate(v4 ?? [], v6 ?? []);
    if (records.length === 0) {
      assertDescriptorFree();
      const code = v4 && v6 ? 'ENOTFOUND' : 'EAI_AGAIN';
      throw Object.assign(new Error(`No address for ${name}: ${code}`), { code });
    }
    const addresses = records.map(({ address }) => address);
    // An answer that may be missing its IPv4 half is asked for again soon.
    const seconds = v4 ? Math.min(MAX_TTL_SECONDS, ...records.map(({ ttl }) => ttl)) : 0;
    this.#answers.set(name, addresses, { ttl: Math.max(seconds, MIN_TTL_SECONDS) * 1000 });
    return addresses;
  }
}

const recordsOf = (query: Promise<RecordWithTtl[]>): Promise<Records> =>
  query.catch((error: unknown) => {
    if (isLocalFault(error)) throw error;
    return ['ENOTFOUND', 'ENODATA', 'EBADNAME'].includes(errorCode(error) ?? '') ? [] : undefined;
  });

/** One family's records, given up on `waitMs` after the other family has brought an address. */
function unlessOutwaited(own: Promise<Records>, other: Promise<Records>, waitMs: number): Promise<Records> {
  return new Promise((resolve, reject) => {
    own.then(resolve, reject);
    other.then((records) => records?.length && setTimeout(resolve, waitMs, undefined).unref(), reject);
  });
}

/** Families take turns, so that a broken one costs a connection one try. */
const alternate = <T>(first: T[], second: T[]): T[] => [
  ...first.flatMap((item, index) => [item, ...second.slice(index, index + 1)]),
  ...second.slice(first.length),
];
