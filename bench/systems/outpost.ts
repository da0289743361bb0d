import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'amqplib';
import pMap from 'p-map';
import { freePort, LOOPBACK } from '../../apps/cli/src/local/ports.js';
import type { BenchEvent } from '../load/events.js';
import { Api, CONNECTIONS } from './api.js';
import { startRabbitMq, startRedis } from './peer-servers.js';
import { answersOk } from './probes.js';
import type { Stack } from './stack.js';
import type { Peer, Publish, Site, System, Tenant } from './system.js';

const QUEUE = 'publish';

const envelope = ({ id, tenantId, type, data }: BenchEvent) =>
  `{"id":"${id}","tenant_id":"${tenantId}","topic":"${type}","data":${data}}`;

/** Its fastest way in: transient messages on its publish queue, without confirms. */
async function queueIntake(stack: Stack, url: string): Promise<Publish> {
  const connection = await connect(url, { noDelay: true });
  stack.onClose(() => connection.close());
  const channel = await connection.createChannel();
  await channel.assertQueue(QUEUE);
  return async (events) => {
    const hadRoom = events.map((event) => channel.sendToQueue(QUEUE, Buffer.from(envelope(event))));
    if (!hadRoom.at(-1)) await once(channel, 'drain');
  };
}

export async function startOutpost(site: Site, { binary, workers = 1024 }: Peer): Promise<System> {
  const { stack } = site;
  const [redisPort, rabbitUrl, port] = await Promise.all([
    startRedis(stack),
    startRabbitMq(stack),
    freePort(),
  ]);
  const toQueue = await queueIntake(stack, rabbitUrl);
  const key = randomBytes(16).toString('hex');
  const env = {
    DISABLE_TELEMETRY: true,
    LOG_LEVEL: 'warn',
    API_PORT: port,
    API_KEY: key,
    API_JWT_SECRET: key,
    AES_ENCRYPTION_SECRET: key,
    SSL_CERT_FILE: site.authorityFile,
    POSTGRES_URL: `${site.databaseUrl}?sslmode=disable`,
    REDIS_HOST: LOOPBACK,
    REDIS_PORT: redisPort,
    RABBITMQ_SERVER_URL: rabbitUrl,
    PUBLISH_RABBITMQ_SERVER_URL: rabbitUrl,
    PUBLISH_RABBITMQ_QUEUE: QUEUE,
    MAX_DESTINATIONS_PER_TENANT: 100,
    DELIVERY_TIMEOUT_SECONDS: 15,
    // Each of the three defaults to 1.
    DELIVERY_MAX_CONCURRENCY: workers,
    PUBLISH_MAX_CONCURRENCY: 64,
    LOG_MAX_CONCURRENCY: 1000,
    LOG_BATCH_SIZE: 500,
    LOG_BATCH_THRESHOLD_SECONDS: 1,
    GOGC: 400,
  };
  await stack.run('migrate', [binary, 'migrate', 'apply', '--yes'], env);
  stack.start('outpost', [binary, 'serve'], env);
  await answersOk(port, '/healthz');

  const api = new Api(stack, port, key);
  async function subscribe({ id, urls }: Tenant) {
    await api.send('PUT', `/api/v1/tenants/${id}`, '{}');
    for (const url of urls) {
      const destination = { type: 'webhook', topics: ['*'], config: { url } };
      await api.send('POST', `/api/v1/tenants/${id}/destinations`, JSON.stringify(destination));
    }
  }
  return {
    history: { deliveries: "SELECT event_id, destination_id FROM attempts WHERE status = 'success'" },
    publish: site.setup.overHttp ? api.intake(() => '/api/v1/publish', envelope) : toQueue,
    subscribe: (tenants) => pMap(tenants, subscribe, { concurrency: CONNECTIONS }),
  };
}
