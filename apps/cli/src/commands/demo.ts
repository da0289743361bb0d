import { setTimeout as sleep } from 'node:timers/promises';
import { newSecret, TENANT_SCOPES } from '@mlnd/domain';
import { connectKafka, Producer } from '@mlnd/kafka';
import ms from 'ms';
import { storeSampleAttachment } from '../demo/attachment.js';
import { isolateEnvironment } from '../demo/environment.js';
import { serveReceivers } from '../demo/receivers.js';
import { Tenant } from '../demo/tenant.js';
import { sampleTraffic } from '../demo/traffic.js';
import { printAddresses, SAMPLE_TENANT } from '../installation/addresses.js';
import { Installation, type Ready } from '../installation/installation.js';
import { signToken } from '../installation/sign-token.js';
import { makeCertificate } from '../local/certificate.js';
import { LOOPBACK } from '../local/ports.js';

const EVENT_EVERY_MS = 2000;

function printCurlLines(apiUrl: string, token: string, ids: Map<string, string>): void {
  const curl = (path: string) => `curl '${apiUrl}/v1/${path}' -H 'Authorization: Bearer ${token}'`;
  console.log(`List the webhooks:
  ${curl('webhooks')}
Read the flaky receiver's history:
  ${curl(`webhooks/${ids.get('flaky')}/deliveries?limit=3`)}
Resume the dead receiver's webhook, once it has paused:
  ${curl(`webhooks/${ids.get('dead')}/resume`)} -X POST

Three HTTPS receivers print what reaches them. Retries wait seconds here, not minutes.
`);
}

async function keepPublishing({ settings, stopping }: Ready, attachment: object): Promise<void> {
  const producer = new Producer(await connectKafka(settings));
  for (const event of sampleTraffic(SAMPLE_TENANT, attachment)) {
    await producer.publishEvent(Buffer.from(JSON.stringify(event)));
    await sleep(EVENT_EVERY_MS, undefined, { signal: stopping });
  }
}

export async function demo(): Promise<void> {
  isolateEnvironment();
  const installation = await Installation.claim();
  const { folder } = installation;

  // Both outlast a run, so that retries which the last run left waiting arrive and verify.
  const port = await folder.steadyPort('receivers-port');
  const secret = folder.keep('receivers-secret', newSecret());
  const certificate = await makeCertificate([LOOPBACK]);
  await serveReceivers(port, certificate, secret);
  folder.write('receivers-ca.pem', certificate.ca);
  process.env.NODE_EXTRA_CA_CERTS = folder.pathOf('receivers-ca.pem');
  process.env.MLND_EGRESS_ALLOW = `${LOOPBACK}:${port}`;
  process.env.MLND_ATTACHMENT_STORE = folder.pathOf('attachments');
  const attachment = await storeSampleAttachment(process.env.MLND_ATTACHMENT_STORE);

  await installation.run(async (ready) => {
    const grant = { tenantId: SAMPLE_TENANT, scopes: TENANT_SCOPES, ttlMs: ms('1y') };
    const tenant = new Tenant(ready.apiUrl, await signToken(ready.settings, grant));
    const ids = await tenant.subscribe(`https://${LOOPBACK}:${port}`, secret);
    printCurlLines(ready.apiUrl, await printAddresses(ready), ids);
    await Promise.all([keepPublishing(ready, attachment), tenant.watchPauses(ids, ready.stopping)]);
  });
}
