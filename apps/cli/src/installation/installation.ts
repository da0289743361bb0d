import { once } from 'node:events';
import { createServer, isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { explainListenError, loadSettings, log, OperatorError, serveOps, type Settings } from '@mlnd/runtime';
import { ROLES } from '../bundles.js';
import { LOOPBACK } from '../local/ports.js';
import { DataFolder } from './data-folder.js';
import { type LocalServer, startLocalServers } from './local-servers.js';
import { shareSettings } from './operator-settings.js';
import { opsOf, type RoleProcess, startRole } from './role-process.js';

export interface Ready {
  settings: Settings;
  apiUrl: string;
  /** Aborted when the installation starts to stop. */
  stopping: AbortSignal;
}

export function urlOf(host: string, port: number): string {
  const reachable = ['0.0.0.0', '::'].includes(host) ? LOOPBACK : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

async function checkApiPort({ HOST, PORT }: Settings): Promise<void> {
  const probe = createServer().listen(PORT, HOST);
  await once(probe, 'listening').catch(explainListenError('PORT', HOST, PORT));
  probe.close();
}

/** Everything on one machine, as children of this process, set up from its environment. */
export class Installation {
  readonly folder: DataFolder;
  readonly #servers: LocalServer[] = [];
  readonly #roles: RoleProcess[] = [];
  readonly #ops = opsOf(this.#roles);
  readonly #stop = new AbortController();

  private constructor(folder: DataFolder) {
    this.folder = folder;
  }

  /** Takes the data folder and the ports, so that a clash shows before anything has started. */
  static async claim(): Promise<Installation> {
    const settings = loadSettings();
    log.level = settings.MLND_LOG_LEVEL;
    const installation = new Installation(new DataFolder(settings.MLND_DATA_DIR));
    await installation.folder.lock();
    shareSettings(installation.folder, {});
    await checkApiPort(settings);
    if (settings.MLND_OPS_PORT === settings.PORT)
      throw new OperatorError('MLND_OPS_PORT must differ from PORT');
    if (settings.MLND_OPS_PORT !== 0)
      await serveOps(settings.HOST, settings.MLND_OPS_PORT, installation.#ops);
    return installation;
  }

  /** Runs until a signal ends the process, or a fault is thrown. Either way the roles stop first, then the servers. */
  async run(whenReady: (ready: Ready) => Promise<unknown>): Promise<never> {
    const { signal } = this.#stop;
    const stopping = once(signal, 'abort');
    // A repeat changes nothing: under npm, one Ctrl-C arrives twice.
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => this.#stop.abort(name));
    // A terminal or pipe that has gone must not cut the stop short.
    process.stdout.on('error', () => this.#stop.abort('SIGPIPE'));
    this.#start()
      .then(whenReady)
      .catch((error: unknown) => this.#stop.abort(error));

    await stopping;
    const isFault = signal.reason instanceof Error;
    if (!isFault) console.log('\nStopping...');
    await Promise.all(this.#roles.map((role) => role.stop()));
    await Promise.all(this.#servers.map((server) => server.stop()));
    if (isFault) throw signal.reason;
    process.exit(0);
  }

  async #start(): Promise<Ready> {
    const { signal } = this.#stop;
    const given = loadSettings();
    const apiUrl = urlOf(given.HOST, given.PORT);

    // The clients' libraries load while the servers start, and not at all when a claim is refused.
    const [servers, { migrateAll }] = await Promise.all([
      startLocalServers(given, this.folder),
      import('./migrate-all.js'),
    ]);
    this.#servers.push(...servers);
    for (const { name, ended, logFile } of this.#servers) this.#watch(name, ended, logFile);
    const serverSettings = Object.assign({}, ...this.#servers.map(({ env }) => env)) as NodeJS.ProcessEnv;
    Object.assign(process.env, serverSettings, this.folder.keysMissingFrom(process.env, { make: true }), {
      MLND_PUBLIC_URL: given.MLND_PUBLIC_URL ?? apiUrl,
    });
    const settings = loadSettings();
    await migrateAll(settings);
    shareSettings(this.folder, serverSettings);

    signal.throwIfAborted();
    console.log('Starting the API, the dispatcher and the projector...');
    this.#roles.push(...ROLES.map((role) => startRole(role, settings)));
    for (const { role, ended } of this.#roles) this.#watch(`The ${role}`, ended, 'its log above');
    await this.#untilReady();
    return { settings, apiUrl, stopping: signal };
  }

  #watch(name: string, ended: Promise<string>, whereToLook: string): void {
    void ended.then((how) =>
      this.#stop.abort(
        new OperatorError(`${name} ended with ${how}, so everything was stopped; see ${whereToLook}`),
      ),
    );
  }

  async #untilReady(): Promise<void> {
    for (let polls = 1; ; polls++) {
      await sleep(100, undefined, { signal: this.#stop.signal });
      const problems = await this.#ops.problems();
      if (problems.length === 0) return;
      if (polls % 150 === 0) console.log(`Still waiting for ${problems.join('; ')}`);
    }
  }
}
