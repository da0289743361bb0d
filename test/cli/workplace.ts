import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFailed, onTestFinished } from 'vitest';
import { eventually } from '../support/eventually.js';
import { type Env, MlndProcess } from '../support/mlnd-process.js';
import { freePort } from '../../apps/cli/src/local/ports.js';

/** An operator's shell for one test: an empty folder with a space in its path, free ports, and no other setting. */
export async function workplace() {
  const folder = await mkdtemp(join(tmpdir(), 'mlnd cli '));
  const { PATH, HOME, JAVA_HOME, XDG_CACHE_HOME } = process.env;
  const ports = { PORT: `${await freePort()}`, MLND_OPS_PORT: `${await freePort()}` };
  const started: MlndProcess[] = [];
  onTestFailed(() => console.error(started.map((each) => each.report() + each.stdout).join('\n')));
  onTestFinished(async () => {
    await Promise.all(started.map((each) => each.kill()));
    await rm(folder, { recursive: true, maxRetries: 10 });
  });

  function spawn(args: string[], settings: Env = {}) {
    const env = { PATH, HOME, JAVA_HOME, XDG_CACHE_HOME, ...ports, ...settings };
    started.push(new MlndProcess(args, env, '', folder));
    return started.at(-1);
  }

  async function run(args: string[], settings: Env = {}) {
    const command = spawn(args, settings);
    return { code: await command.exited, stdout: command.stdout, stderr: command.stderr };
  }

  return { folder, url: `http://127.0.0.1:${ports.PORT}`, spawn, run };
}

/** Waits for a command to print something, and gives the match. Fails at once if the command ends first. */
export async function printed(command: MlndProcess, pattern: RegExp) {
  const match = await eventually(() => {
    if (command.isRunning && !pattern.test(command.stdout)) throw new Error(`Waited for ${pattern}`);
    return pattern.exec(command.stdout);
  }, 180_000);
  if (!match) throw new Error(`It ended without printing ${pattern}`);
  return match;
}

/** Every live process. A zombie is dead, though nothing in a container may come to reap it. */
export const processes = () =>
  execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, , ...args]) => ({ pid: Number(pid), parent: Number(parent), args: args.join(' ') }));

export const childrenOf = ({ pid }: MlndProcess) => processes().filter(({ parent }) => parent === pid);

export const survivorsOf = (earlier: { pid: number }[]) =>
  processes().filter(({ pid }) => earlier.some((each) => each.pid === pid));
