import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LOOPBACK } from '../apps/cli/src/local/ports.js';
import { exitWith, OperatorError } from '@mlnd/runtime';

const ENTER = 'PATH="$PATH:/sbin" ip link set lo up && mount --bind "$0" /etc/resolv.conf && exec "$@"';

/**
 * Runs a script with this process's arguments where there is no network but a loopback of its own. Peers that listen
 * on every interface are then unreachable, no system can reach a real installation, and all names go to our DNS.
 */
export async function runInNamespace(script: string): Promise<number> {
  if (process.platform !== 'linux')
    exitWith(new OperatorError('The benchmark needs Linux, for namespaces and /proc'));
  const folder = await mkdtemp(join(tmpdir(), 'mlnd-bench-'));
  const resolvConf = join(folder, 'resolv.conf');
  await writeFile(resolvConf, `nameserver ${LOOPBACK}\n`);

  const privileges = process.getuid?.() === 0 ? [] : ['--map-current-user', '--keep-caps'];
  const command = [process.execPath, ...process.execArgv, script, ...process.argv.slice(2)];
  const child = spawn(
    'unshare',
    [...privileges, '--net', '--mount', 'sh', '-c', ENTER, resolvConf, ...command],
    {
      env: { ...process.env, TMPDIR: folder },
      stdio: 'inherit',
    },
  );
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));

  const [code] = (await once(child, 'exit')) as [number | null];
  // After an interrupt the servers are still writing as they die.
  await rm(folder, { recursive: true, force: true, maxRetries: 10 });
  return code ?? 1;
}
