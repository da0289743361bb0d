import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../../apps/cli/src/local/postgres.js';
import { type Running, running, spawnTethered } from '../../apps/cli/src/local/tether.js';

export interface Process extends Running {
  name: string;
}

export type Env = Record<string, string | number | boolean>;

/** A backlog is not worth draining once it has been measured. */
const STOP_DEADLINE_MS = 5000;

// Straight to a file, since a pipe would have the driver copy every line.
const WITH_LOG = 'exec "$@" >>"$0" 2>&1';

/** The processes and the folder of one run. */
export class Stack {
  readonly processes: Process[] = [];
  #crash!: (error: Error) => void;
  /** Rejects when a process ends unasked. */
  readonly crashed = new Promise<never>((_, reject) => (this.#crash = reject));
  readonly #logs = new Set<string>();
  readonly #closers: (() => Promise<unknown>)[] = [];

  private constructor(readonly folder: string) {}

  static async create(): Promise<Stack> {
    return new Stack(await mkdtemp(join(tmpdir(), 'run-')));
  }

  async write(name: string, text: string): Promise<string> {
    await writeFile(join(this.folder, name), text);
    return join(this.folder, name);
  }

  /** Counts a process as part of the system. */
  adopt(name: string, started: Running): Process {
    const adopted = { ...started, name };
    this.processes.push(adopted);
    void started.ended.then((how) => {
      if (this.processes.includes(adopted)) this.#crash(new Error(`${name} ended with ${how}`));
    });
    return adopted;
  }

  /** On the same settings for every system. Gives its URL. */
  async startPostgres(): Promise<string> {
    const postgres = await startPostgres({ folder: join(this.folder, 'postgres') });
    this.adopt('postgres', postgres);
    return postgres.url;
  }

  start(name: string, command: string[], env: Env = {}): Process {
    return this.adopt(name, this.#spawn(name, command, env));
  }

  /** Runs a command to its end, and gives its output. */
  async run(name: string, command: string[], env: Env): Promise<string> {
    const how = await this.#spawn(name, command, env).ended;
    if (how !== 'exit code 0') throw new Error(`${name} ended with ${how}`);
    return this.#readLog(name);
  }

  async stop(stopped: Process): Promise<void> {
    this.processes.splice(this.processes.indexOf(stopped), 1);
    await stopped.stop();
  }

  /** For the driver's own connections, which close before the servers do. */
  onClose(close: () => Promise<unknown>): void {
    this.#closers.push(close);
  }

  async logTails(): Promise<string> {
    const tails = [...this.#logs].map(
      async (name) => `\n--- ${name}\n${(await this.#readLog(name)).slice(-1000).trim()}`,
    );
    return (await Promise.all(tails)).join('');
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#closers.map((close) => close()));
    for (const each of this.processes.toReversed()) await this.stop(each);
    await rm(this.folder, { recursive: true, force: true });
  }

  /** Nothing of the caller's environment but its PATH gets through, and no `.env` is in reach. */
  #spawn(name: string, command: string[], env: Env): Running {
    this.#logs.add(name);
    const given = Object.entries(env).map(([key, value]) => [key, String(value)] as const);
    const child = spawnTethered(['/bin/sh', '-c', WITH_LOG, `${name}.log`, ...command], {
      cwd: this.folder,
      env: { PATH: process.env.PATH, HOME: this.folder, ...Object.fromEntries(given) },
      output: 'ignore',
    });
    return running(child, 'SIGTERM', STOP_DEADLINE_MS);
  }

  #readLog(name: string): Promise<string> {
    return readFile(join(this.folder, `${name}.log`), 'utf8').catch(() => '');
  }
}
