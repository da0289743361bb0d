import { randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SignJWT } from 'jose';
import pg from 'pg';
import { inject } from 'vitest';
import { type Env, MlndProcess } from './mlnd-process.js';
import { OutsideKafka } from './outside-kafka.js';
import { freePort } from '../../apps/cli/src/local/ports.js';
import { Tenant } from './tenant.js';

export type Role = 'api' | 'dispatcher' | 'projector';

export interface InstallOptions {
  /** What to start after `migrate`; a role may be named more than once. By default, one of each. */
  roles?: Role[];
  settings?: Env;
  /** The loopback servers that the dispatcher may call, and the certificates that it trusts for them. */
  reaches?: { port: number; ca?: string }[];
  /** By default, the servers that the suite shares. */
  kafkaBrokers?: string | string[];
  postgresUrl?: string;
}

async function query(connectionString: string, text: string, values?: unknown[]) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** The built product with topics, a database, keys and ports of its own. */
export class Installation {
  /** Everything that it ever ran, oldest first. */
  readonly processes: MlndProcess[] = [];
  readonly kafka: OutsideKafka;
  readonly #postgresUrl: string;
  readonly #sharesServers: boolean;

  constructor(
    readonly name: string,
    /** What each later process gets. */
    readonly env: Env,
    postgresUrl: string,
    sharesServers: boolean,
  ) {
    this.kafka = new OutsideKafka(env.KAFKA_BROKERS.split(','), env.MLND_TOPIC_PREFIX);
    this.#postgresUrl = postgresUrl;
    this.#sharesServers = sharesServers;
  }

  /** Where the API is, also after a restart. */
  get url() {
    return `http://127.0.0.1:${this.env.PORT}`;
  }

  /** Starts any command without waiting for it. */
  spawn(args: string[], settings: Env = {}, input?: string | Buffer) {
    const started = new MlndProcess(args, { ...this.env, ...settings }, input);
    this.processes.push(started);
    return started;
  }

  /** Runs a command to its end. */
  async run(args: string[], settings: Env = {}, input?: string | Buffer) {
    const command = this.spawn(args, settings, input);
    return { code: await command.exited, stdout: command.stdout, stderr: command.stderr };
  }

  /** Starts a role and waits until it is ready. An API beside another gets a port of its own, in `env.PORT`. */
  async start(role: Role, settings: Env = {}) {
    const [opsPort, sparePort] = [await freePort(), await freePort()];
    const isPortTaken = this.running('api').some(({ env }) => env.PORT === this.env.PORT);
    const ports = { MLND_OPS_PORT: `${opsPort}`, ...(isPortTaken && { PORT: `${sparePort}` }) };
    return this.spawn([role], { ...ports, ...settings }).ready();
  }

  running(role: Role) {
    return this.processes.filter(({ args, isRunning }) => args[0] === role && isRunning);
  }

  /** Stops a role's processes cleanly, and starts one in their place. */
  async restart(role: Role, settings: Env = {}) {
    await Promise.all(this.running(role).map((each) => each.stop()));
    return this.start(role, settings);
  }

  /** A token that is good for an hour, but for `claims`. */
  token(claims: Record<string, unknown>) {
    const exp = Math.floor(Date.now() / 1000) + 3600;
    return new SignJWT({ exp, scope: 'webhooks:read webhooks:write', ...claims })
      .setProtectedHeader({ alg: 'HS256' })
      .sign(Buffer.from(this.env.MLND_JWT_SECRET));
  }

  async tenant(id = `tenant-${randomBytes(6).toString('hex')}`, claims = {}) {
    return new Tenant(this, id, await this.token({ tenant_id: id, ...claims }));
  }

  sql(text: string, values?: unknown[]) {
    return query(this.env.DATABASE_URL, text, values);
  }

  /** The end of each process's log. */
  report() {
    return this.processes.map((each) => each.report()).join('\n');
  }

  /** Kills what still runs, and takes its topics and database off the shared servers. */
  async close() {
    await Promise.all([this.kafka.close(), ...this.processes.map((each) => each.kill())]);
    await rm(this.env.MLND_DATA_DIR, { recursive: true });
    if (!this.#sharesServers) return;
    await this.kafka.deleteTopics();
    await query(this.#postgresUrl, `DROP DATABASE ${this.name} WITH (FORCE)`);
  }
}

/** An installation with an empty database, on which nothing has run yet. */
export async function prepareInstallation(options: InstallOptions = {}) {
  const { settings, reaches = [], kafkaBrokers = inject('kafkaBrokers') } = options;
  const { postgresUrl = inject('postgresUrl') } = options;
  const name = `mlnd_${randomBytes(6).toString('hex')}`;
  const folder = await mkdtemp(join(tmpdir(), `${name}-`));
  const authorities = join(folder, 'authorities.pem');
  await writeFile(authorities, reaches.map(({ ca }) => ca).join('\n'));
  await query(postgresUrl, `CREATE DATABASE ${name}`);
  const port = await freePort();

  const env = {
    PATH: process.env.PATH,
    KAFKA_BROKERS: [kafkaBrokers].flat().join(),
    DATABASE_URL: Object.assign(new URL(postgresUrl), { pathname: name }).href,
    PORT: `${port}`,
    MLND_OPS_PORT: '0',
    MLND_PUBLIC_URL: `http://127.0.0.1:${port}`,
    MLND_DATA_DIR: folder,
    MLND_TOPIC_PREFIX: `${name}.`,
    MLND_PARTITIONS: '2',
    MLND_JWT_SECRET: randomBytes(32).toString('hex'),
    MLND_MASTER_KEY: randomBytes(32).toString('base64'),
    MLND_EGRESS_ALLOW: reaches.map((server) => `127.0.0.1:${server.port}`).join(),
    NODE_EXTRA_CA_CERTS: authorities,
    ...settings,
  };
  return new Installation(name, env, postgresUrl, !options.kafkaBrokers && !options.postgresUrl);
}

/** A migrated installation whose roles are ready. The caller closes it. */
export async function install(options: InstallOptions = {}) {
  const { roles = ['api', 'dispatcher', 'projector'] } = options;
  const installation = await prepareInstallation(options);
  try {
    const { code, stderr } = await installation.run(['migrate']);
    if (code !== 0) throw new Error(`mlnd migrate exited with ${code}: ${stderr}`);
    await Promise.all(roles.map((role) => installation.start(role)));
    return installation;
  } catch (error) {
    await installation.close();
    throw error;
  }
}
