import { mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Role } from '../../../apps/cli/src/bundles.js';
import { freePort } from '../../../apps/cli/src/local/ports.js';
import { untilNone } from '../../until.js';
import { answersOk } from '../probes.js';
import type { Env, Process, Stack } from '../stack.js';

const MLND = join(import.meta.dirname, '../../../dist/apps/cli/main.js');
const PROFILER = new URL('profiler.js', import.meta.url).href;

/** The built `mlnd`, started through its first line as an operator would. */
export class Roles {
  /** Each running process, and the file of its profile. */
  readonly #running = new Map<Process, string>();

  constructor(
    private readonly stack: Stack,
    private readonly env: Env,
    /** What the names of profiles start with. Without it there are none. */
    private readonly profilePrefix: string | undefined,
  ) {}

  async run(command: 'migrate' | 'rebuild'): Promise<void> {
    await this.stack.run(command, [MLND, command], { ...this.env, MLND_OPS_PORT: 0 });
  }

  async start(role: Role): Promise<void> {
    const port = await freePort();
    const twins = this.#of(role).length;
    const file = `${this.profilePrefix}-${role}${twins > 0 ? `-${twins + 1}` : ''}.cpuprofile`;
    const profiling: Env = this.profilePrefix
      ? { NODE_OPTIONS: `--import=${PROFILER}`, BENCH_PROFILE: file }
      : {};
    this.#running.set(
      this.stack.start(role, [MLND, role], { ...this.env, ...profiling, MLND_OPS_PORT: port }),
      file,
    );
    await answersOk(port, '/readyz');
  }

  async stop(role: Role): Promise<void> {
    for (const each of this.#of(role)) {
      this.#running.delete(each);
      await this.stack.stop(each);
    }
  }

  /** Waits until each role has taken the step: its file is empty while it records, and then holds the profile. */
  async profile(step: 'start' | 'stop'): Promise<void> {
    if (!this.profilePrefix) return;
    mkdirSync(dirname(this.profilePrefix), { recursive: true });
    for (const [{ pid }, file] of this.#running) {
      if (step === 'start') rmSync(file, { force: true });
      process.kill(pid, 'SIGUSR2');
    }
    const isBehind = (file: string) =>
      (statSync(file, { throwIfNoEntry: false })?.size ?? -1) < (step === 'start' ? 0 : 1);
    await untilNone('Profiles', () => [...this.#running.values()].filter(isBehind).length);
  }

  #of(role: Role): Process[] {
    return [...this.#running.keys()].filter(({ name }) => name === role);
  }
}
