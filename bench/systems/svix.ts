import { randomBytes } from 'node:crypto';
import pMap from 'p-map';
import { freePort, LOOPBACK } from '../../apps/cli/src/local/ports.js';
import { Api, CONNECTIONS } from './api.js';
import { startRedis } from './peer-servers.js';
import { answersOk } from './probes.js';
import type { Peer, Site, System, Tenant } from './system.js';

/** HTTP is its only way in. It reports to no one unless it is given an address. */
export async function startSvix(site: Site, { binary, workers = 500 }: Peer): Promise<System> {
  const { stack } = site;
  const [redisPort, port] = [await startRedis(stack), await freePort()];
  const env = {
    RUST_LOG: 'warn',
    SSL_CERT_FILE: site.authorityFile,
    SVIX_LISTEN_ADDRESS: `${LOOPBACK}:${port}`,
    SVIX_JWT_SECRET: `secret-${randomBytes(16).toString('hex')}`,
    SVIX_DB_DSN: site.databaseUrl,
    // 10 and 100 were both slower.
    SVIX_DB_POOL_MAX_SIZE: 20,
    SVIX_REDIS_DSN: `redis://${LOOPBACK}:${redisPort}`,
    SVIX_CACHE_TYPE: 'memory',
    SVIX_WHITELIST_SUBNETS: `[${LOOPBACK}/32]`,
    SVIX_WORKER_REQUEST_TIMEOUT: 15,
    SVIX_WORKER_MAX_TASKS: workers,
  };
  await stack.run('migrate', [binary, 'migrate'], env);
  const printed = await stack.run('token', [binary, 'jwt', 'generate'], env);
  stack.start('svix', [binary], env);
  await answersOk(port, '/api/v1/health');

  const api = new Api(stack, port, printed.trim().split(' ').at(-1) ?? '');
  async function subscribe({ id, urls }: Tenant) {
    await api.send('POST', '/api/v1/app', JSON.stringify({ name: id, uid: id }));
    for (const url of urls) await api.send('POST', `/api/v1/app/${id}/endpoint`, JSON.stringify({ url }));
  }
  return {
    history: { deliveries: 'SELECT msg_id, endp_id FROM messageattempt WHERE status = 0' },
    publish: api.intake(
      ({ tenantId }) => `/api/v1/app/${tenantId}/msg?with_content=false`,
      ({ type, data }) => `{"eventType":"${type}","payload":${data}}`,
    ),
    subscribe: (tenants) => pMap(tenants, subscribe, { concurrency: CONNECTIONS }),
  };
}
