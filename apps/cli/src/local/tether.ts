import { type ChildProcess, type IOType, spawn, type SpawnOptions } from 'node:child_process';

// Only this process holds the other end of the child's standard input, so a read returns when it dies,
// however it dies. The watcher is forked twice, because Postgres takes any child for one of its own.
// CONT lets a frozen process act on the signal, and `exec` keeps the pid.
const TETHER = `
exec 9<&0 </dev/null
( { read -r _ <&9; kill -s "$0" $$ && kill -s CONT $$; } >/dev/null 2>&1 3>&- & )
exec "$@" 9<&-`;

export interface TetherOptions extends Pick<SpawnOptions, 'cwd' | 'env' | 'uid' | 'gid'> {
  /** What the child is sent when this process dies first. */
  orphanSignal?: 'KILL' | 'QUIT';
  output: IOType;
  /** The child's descriptor 3. */
  extra?: number | 'ipc';
}

/** Starts a process that cannot outlive this one. Ctrl-C does not reach it: its owner picks the order of stopping. */
export function spawnTethered(
  command: string[],
  { orphanSignal = 'KILL', output, extra, ...options }: TetherOptions,
): ChildProcess {
  return spawn('/bin/sh', ['-c', TETHER, orphanSignal, ...command], {
    ...options,
    detached: true,
    serialization: 'advanced',
    stdio: ['pipe', output, output, extra ?? 'ignore'],
  });
}

/** A child process, as its owner sees it. */
export interface Running {
  pid: number;
  /** Resolves with how it ended, such as `exit code 1` or `SIGKILL`. */
  ended: Promise<string>;
  /** Asks it to stop, and waits until it has. */
  stop(): Promise<void>;
}

const STOP_DEADLINE_MS = 30_000;

export function running(
  child: ChildProcess,
  stopSignal: NodeJS.Signals,
  deadlineMs = STOP_DEADLINE_MS,
): Running {
  const ended = new Promise<string>((resolve) => {
    child.on('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
    child.on('error', (error) => resolve(error.message));
  });
  return {
    pid: child.pid ?? Number.NaN,
    ended,
    async stop() {
      child.kill(stopSignal);
      child.kill('SIGCONT');
      const deadline = setTimeout(() => child.kill('SIGKILL'), deadlineMs);
      await ended;
      clearTimeout(deadline);
    },
  };
}
