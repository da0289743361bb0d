import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { isLocalFault } from './local-fault.js';

const REREAD_AFTER_MS = 5000;

/** The names in a hosts file, which c-ares's queries pass by. */
export class HostsFile {
  #addresses = new Map<string, string[]>();
  #readAt = -Infinity;

  constructor(private readonly path: string) {}

  addressesOf(name: string): readonly string[] | undefined {
    if (performance.now() - this.#readAt > REREAD_AFTER_MS) {
      this.#addresses = parseHosts(this.#read());
      this.#readAt = performance.now();
    }
    return this.#addresses.get(name);
  }

  // Synchronous, because the other way waits for one of libuv's four threads.
  #read(): string {
    try {
      return readFileSync(this.path, 'utf8');
    } catch (error) {
      if (isLocalFault(error)) throw error;
      return '';
    }
  }
}

function parseHosts(text: string): Map<string, string[]> {
  const addresses = new Map<string, string[]>();
  for (const line of text.toLowerCase().split('\n')) {
    const [address = '', ...names] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (!isIP(address)) continue;
    for (const name of names) addresses.set(name, [...(addresses.get(name) ?? []), address]);
  }
  return addresses;
}
