import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { publicIdFloor, TENANT_SCOPES } from '@mlnd/domain';
import { loadSettings, type Settings } from '@mlnd/runtime';
import pMap from 'p-map';
import pg from 'pg';
import type { Role } from '../../../apps/cli/src/bundles.js';
import { signToken } from '../../../apps/cli/src/installation/sign-token.js';
import { startKafka } from '../../../apps/cli/src/local/kafka.js';
import { freePort, LOOPBACK } from '../../../apps/cli/src/local/ports.js';
import { untilNone } from '../../until.js';
import { Api } from '../api.js';
import type { HistoryQueries, Publish, Site, System, Tenant } from '../system.js';
import { envelope, kafkaIntake } from './intake.js';
import { Roles } from './roles.js';

/** A create waits for its round trip through Kafka, so 100,000 of them need many at once. */
const CREATES_AT_ONCE = 256;
const OUT_OF_REACH = 1_000_000;
const DAY_MS = 86_400_000;

/** This product, on default settings but for the way to the receiver. */
export class Mlnd implements System {
  readonly #startedAt = Date.now();
  #webhooks = 0;

  /** Only rows of this run count, not those of tables that were filled beforehand. */
  readonly history: HistoryQueries = {
    deliveries: `SELECT event_id FROM webhooks JOIN attempts ON webhook_id = webhooks.id
      WHERE public_id >= '${publicIdFloor(this.#startedAt)}' AND outcome = 'delivered'`,
    events: `SELECT key FROM events WHERE at >= ${this.#startedAt}`,
  };

  private constructor(
    readonly settings: Settings,
    readonly roles: Roles,
    readonly api: Api,
    readonly publish: Publish,
  ) {}

  static async start(site: Site, profilePrefix: string | undefined): Promise<Mlnd> {
    const { stack, setup } = site;
    const kafka = await startKafka({ folder: join(stack.folder, 'kafka') });
    stack.adopt('kafka', kafka);
    const port = await freePort();
    const env = {
      KAFKA_BROKERS: kafka.brokers,
      DATABASE_URL: site.databaseUrl,
      PORT: `${port}`,
      MLND_PUBLIC_URL: `http://${LOOPBACK}:${port}`,
      MLND_JWT_SECRET: randomBytes(32).toString('hex'),
      MLND_MASTER_KEY: randomBytes(32).toString('base64'),
      MLND_EGRESS_ALLOW: `${LOOPBACK}:${site.receiverPort}`,
      NODE_EXTRA_CA_CERTS: site.authorityFile,
    };
    const roles = new Roles(stack, env, profilePrefix);
    await roles.run('migrate');
    const dispatchers = Array<Role>(setup.dispatchers ?? 1).fill('dispatcher');
    await Promise.all(
      [...dispatchers, 'projector' as const, 'api' as const].map((role) => roles.start(role)),
    );

    const settings = loadSettings(env);
    const token = await signToken(settings, { scopes: ['events:publish'], ttlMs: DAY_MS });
    const publish = setup.overHttp
      ? new Api(stack, port, token).intake(() => '/v1/events', envelope)
      : await kafkaIntake(site, settings);
    return new Mlnd(settings, roles, new Api(stack, port, token, CREATES_AT_ONCE), publish);
  }

  tokenOf(tenantId: string): Promise<string> {
    return signToken(this.settings, { tenantId, scopes: TENANT_SCOPES, ttlMs: DAY_MS });
  }

  async subscribe(tenants: Tenant[]): Promise<void> {
    const create = async ({ id, urls, neverPauses }: Tenant) => {
      const token = await this.tokenOf(id);
      for (const url of urls) {
        const webhook = { url, ...(neverPauses && { pauseThreshold: OUT_OF_REACH }) };
        await this.api.send('POST', '/v1/webhooks', JSON.stringify(webhook), token);
        this.#webhooks++;
      }
    };
    await pMap(tenants, create, { concurrency: CREATES_AT_ONCE });
    // A create that took over 5 s was answered before it was in force.
    const missing = async () =>
      this.#webhooks - Number((await this.sql('SELECT count(*) FROM webhooks'))[0]?.count);
    await untilNone('Webhooks', missing, { everyMs: 200 });
  }

  async sql(text: string): Promise<Record<string, string>[]> {
    const client = new pg.Client({ connectionString: this.settings.DATABASE_URL });
    await client.connect();
    return (await client.query<Record<string, string>>(text).finally(() => client.end())).rows;
  }

  startProfile = () => this.roles.profile('start');
  stopProfile = () => this.roles.profile('stop');
}
