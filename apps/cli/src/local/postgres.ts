import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chown, mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { freePort, LOOPBACK } from './ports.js';
import { postgresBeside } from './prerequisites.js';
import { locate } from './programs.js';
import { runStep, type Server, startServer } from './server.js';

export interface PostgresOptions {
  /** Holds the server's data, password and log. */
  folder: string;
  /** By default a free one. */
  port?: number;
  /** Server settings, which replace ours. */
  settings?: Record<string, string | number>;
}

export interface LocalPostgres extends Server {
  port: number;
  /** The superuser's value for `DATABASE_URL`. */
  url: string;
}

const USER = 'mlnd';

const DEFAULT_SETTINGS = {
  listen_addresses: LOOPBACK,
  unix_socket_directories: '',
  max_connections: 200,
  shared_buffers: '512MB',
  max_wal_size: '2GB',
  // A crash then loses the last moment's rows together with their checkpoint, and the projector writes them again.
  synchronous_commit: 'off',
};

/** Postgres refuses to run as root. */
function unprivilegedOwner(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) =>
    Number(execFileSync('/bin/sh', ['-c', `id ${flag} postgres 2>/dev/null || id ${flag} nobody`]));
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts the machine's Postgres on loopback, on whatever data the folder already holds. */
export async function startPostgres(options: PostgresOptions): Promise<LocalPostgres> {
  const { initdb } = locate('initdb');
  const folder = resolve(options.folder);
  const passwordFile = join(folder, 'password');
  const owner = unprivilegedOwner();
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (owner) await chown(folder, owner.uid, owner.gid);

  // Another user cannot walk down to a folder under /root, but can enter it through an open descriptor.
  const handle = await open(folder);
  const reachable = owner ? '/proc/self/fd/3' : folder;
  const place = { ...owner, cwd: '/', extra: handle.fd, logFile: join(folder, 'postgres.log') };
  try {
    if (!existsSync(join(folder, 'data'))) {
      await rm(join(folder, 'unfinished'), { recursive: true, force: true });
      await writeFile(passwordFile, randomBytes(24).toString('hex'), { mode: 0o600 });
      if (owner) await chown(passwordFile, owner.uid, owner.gid);
      await runStep({
        ...place,
        name: "Creating Postgres's storage",
        command: [
          initdb,
          `--pgdata=${reachable}/unfinished`,
          `--pwfile=${reachable}/password`,
          `--username=${USER}`,
          '--auth=scram-sha-256',
          '--encoding=UTF8',
          '--locale=C',
        ],
      });
      await rename(join(folder, 'unfinished'), join(folder, 'data'));
    }

    const port = options.port ?? (await freePort());
    const settings = Object.entries({ ...DEFAULT_SETTINGS, ...options.settings, port });
    const server = await startServer({
      ...place,
      name: 'Starting Postgres',
      command: [
        postgresBeside(initdb),
        '-D',
        `${reachable}/data`,
        ...settings.map(([key, value]) => `--${key}=${value}`),
      ],
      // On macOS the server aborts without a valid locale.
      env: { ...process.env, LC_ALL: 'C' },
      readyLine: 'ready to accept connections',
      stopSignal: 'SIGINT',
      // Unlike KILL, this takes the backends and the shared memory with it.
      orphanSignal: 'QUIT',
    });
    const password = await readFile(passwordFile, 'utf8');
    return { ...server, port, url: `postgres://${USER}:${password}@${LOOPBACK}:${port}/postgres` };
  } finally {
    await handle.close();
  }
}
