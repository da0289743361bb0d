import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Certificate } from '../../apps/cli/src/local/certificate.js';
import { Audience } from '../load/audience.js';
import { Receiver } from '../load/receiver.js';

/** One *post*: the microseconds of CPU that a bare `node:https` POST of 1 KB costs its client on this machine. */
export async function measurePost(certificate: Certificate): Promise<number> {
  const receiver = await Receiver.start(certificate);
  const audience = new Audience('post', { tenants: 1 });
  receiver.serve(audience);
  const url = audience.tenants(receiver.port).flatMap(({ urls }) => urls);
  const client = [`${import.meta.dirname}/bare-client.js`, ...url, certificate.ca];
  const { stdout } = await promisify(execFile)(process.execPath, client).finally(() => receiver.close());
  return Number(stdout);
}
