import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { eventually } from './eventually.js';

const MLND = fileURLToPath(new URL('../../dist/apps/cli/main.js', import.meta.url));

/** Environment variables. An undefined one is unset. */
export type Env = Record<string, string | undefined>;

/** One run of the built `mlnd`. */
export class MlndProcess {
  stdout = '';
  stderr = '';
  /** The exit code, or null after a signal that it could not handle. */
  readonly exited: Promise<number | null>;
  readonly #child;

  constructor(
    readonly args: string[],
    readonly env: Env,
    input: string | Buffer = '',
    cwd?: string,
  ) {
    this.#child = spawn(MLND, args, { env, cwd });
    this.#child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.#child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    // A command may exit without reading its input.
    this.#child.stdin.on('error', () => {}).end(input);
    this.exited = once(this.#child, 'close').then(([code]) => code);
  }

  get pid() {
    return this.#child.pid;
  }

  get isRunning() {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  stop() {
    this.#child.kill('SIGTERM');
    return this.exited;
  }

  kill() {
    this.#child.kill('SIGKILL');
    return this.exited;
  }

  freeze() {
    this.#child.kill('SIGSTOP');
  }

  thaw() {
    this.#child.kill('SIGCONT');
  }

  #ops(path: string) {
    return fetch(`http://127.0.0.1:${this.env.MLND_OPS_PORT}${path}`);
  }

  async readyz(): Promise<{ status: number; problems: string[] }> {
    const response = await this.#ops('/readyz');
    return { status: response.status, problems: (await response.json()).problems };
  }

  async metrics() {
    return (await this.#ops('/metrics')).text();
  }

  /** The sum of a metric's series that have these labels. */
  async metric(name: string, labels: Record<string, string> = {}) {
    const wanted = Object.entries(labels).map(([label, value]) => `${label}="${value}"`);
    return (await this.metrics())
      .split('\n')
      .filter((line) => line.split(/[{ ]/)[0] === name && wanted.every((label) => line.includes(label)))
      .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }

  /** Waits for `/readyz`. Fails at once, with the log, if the process ends first. */
  async ready() {
    const failure = await eventually(async () => {
      if (!this.isRunning) return `it exited with ${await this.exited}`;
      const { status, problems } = await this.readyz();
      if (status !== 200) throw new Error(problems.join('; '));
      return undefined;
    }, 120_000).catch((error) => error.message);
    if (failure) throw new Error(`Not ready: ${failure}\n${this.report()}`);
    return this;
  }

  /** The end of its log, under a heading. */
  report() {
    return `--- mlnd ${this.args.join(' ')} (${this.pid})\n${this.stderr.split('\n').slice(-30).join('\n')}`;
  }
}
