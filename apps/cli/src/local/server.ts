import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { OperatorError } from '@mlnd/runtime';
import { type Running, running, spawnTethered, type TetherOptions } from './tether.js';

export interface Launch extends Omit<TetherOptions, 'output'> {
  /** What errors call it. */
  name: string;
  command: string[];
  logFile: string;
}

export interface Server extends Running {
  logFile: string;
}

/** Starts a program with its output in its log, and keeps the line that best explains a failure. */
function launch({ name, command, logFile, ...options }: Launch, onLine?: (line: string) => void) {
  const child = spawnTethered(command, { ...options, output: 'pipe' });
  let cause: string | undefined;
  for (const input of [child.stdout, child.stderr].filter((stream) => stream !== null)) {
    createInterface({ input }).on('line', (line) => {
      appendFileSync(logFile, `${line}\n`, { mode: 0o600 });
      if (/ERROR|FATAL|error:|Exception/.test(line)) cause ??= line.trim().slice(0, 300);
      onLine?.(line);
    });
  }
  const failure = () => new OperatorError(`${name} failed${cause ? `: ${cause}` : ''} (see ${logFile})`);
  return { child, failure, closed: once(child, 'close') };
}

/** Runs a program to its end. */
export async function runStep(step: Launch): Promise<void> {
  const { closed, failure } = launch(step);
  const [code] = await closed;
  if (code !== 0) throw failure();
}

/** Starts a server, and resolves when it logs that it is ready. */
export function startServer({
  readyLine,
  stopSignal,
  ...server
}: Launch & { readyLine: string; stopSignal: NodeJS.Signals }): Promise<Server> {
  return new Promise((resolve, reject) => {
    const { child, closed, failure } = launch(server, (line) => {
      if (line.includes(readyLine)) resolve({ ...running(child, stopSignal), logFile: server.logFile });
    });
    closed.then(() => reject(failure()), reject);
  });
}
