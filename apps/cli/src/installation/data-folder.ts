import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { messageOf, OperatorError } from '@mlnd/runtime';
import { freePort, LOOPBACK } from '../local/ports.js';

const KEY_FILES = { MLND_JWT_SECRET: 'jwt-secret', MLND_MASTER_KEY: 'master-key' };
const LOCK_FILE = 'lock-port';

/** Where `mlnd up` keeps its servers' data and its keys, for their owner's eyes alone. */
export class DataFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = resolve(path);
  }

  pathOf = (name: string) => join(this.path, name);

  read(name: string): string | undefined {
    const path = this.pathOf(name);
    return existsSync(path) ? this.#explained(() => readFileSync(path, 'utf8').trim()) : undefined;
  }

  write(name: string, text: string): void {
    this.#explained(() => {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      // Synced, because a master key that a power cut emptied would leave every secret sealed for good.
      writeFileSync(this.pathOf(name), `${text}\n`, { mode: 0o600, flush: true });
    });
  }

  /** The first value that was ever offered under this name. */
  keep(name: string, offer: string): string {
    const kept = this.read(name);
    if (kept !== undefined) return kept;
    // A link appears whole and never replaces, so two starts at once agree on the value.
    const draft = `${name}.${process.pid}`;
    this.write(draft, offer);
    try {
      linkSync(this.pathOf(draft), this.pathOf(name));
    } catch (error) {
      if (!existsSync(this.pathOf(name))) throw error;
    } finally {
      rmSync(this.pathOf(draft));
    }
    return this.keep(name, offer);
  }

  /** A free port: the same as last time if it can be, so that clients find their server again. */
  async steadyPort(name: string): Promise<number> {
    const last = this.read(name);
    const port = await freePort(last ? Number(last) : undefined);
    this.write(name, String(port));
    return port;
  }

  /** The keys that the environment lacks, by their setting. With `make`, those not here yet are made. */
  keysMissingFrom(env: NodeJS.ProcessEnv, { make = false } = {}): NodeJS.ProcessEnv {
    const key = (file: string) =>
      make ? this.keep(file, randomBytes(32).toString('base64')) : this.read(file);
    const missing = Object.entries(KEY_FILES).filter(([setting]) => !env[setting]?.trim());
    return Object.fromEntries(missing.map(([setting, file]) => [setting, key(file)]));
  }

  /**
   * Takes the folder until this process ends. The lock is a listening port, which the kernel frees however
   * its holder dies: a pid file is fooled by a zombie, and by a pid that is used again after a reboot.
   */
  async lock(): Promise<void> {
    const port = Number(this.keep(LOCK_FILE, String(await freePort())));
    const holder = createServer((socket) => socket.destroy()).unref();
    await once(holder.listen(port, LOOPBACK), 'listening').catch(() => {
      throw new OperatorError(
        `The data folder ${this.path} is already in use: stop the mlnd that holds its lock, port ${port}`,
      );
    });
  }

  async isLocked(): Promise<boolean> {
    const port = this.read(LOCK_FILE);
    if (!port) return false;
    const socket = connect(Number(port), LOOPBACK);
    return once(socket, 'connect')
      .then(
        () => true,
        () => false,
      )
      .finally(() => socket.destroy());
  }

  #explained<Result>(access: () => Result): Result {
    try {
      return access();
    } catch (error) {
      throw new OperatorError(`Cannot use the data folder ${this.path}: ${messageOf(error)}`);
    }
  }
}
