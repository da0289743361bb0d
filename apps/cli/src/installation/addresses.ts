import { TENANT_SCOPES } from '@mlnd/domain';
import ms from 'ms';
import { type Ready, urlOf } from './installation.js';
import { signToken } from './sign-token.js';

export const SAMPLE_TENANT = 'acme';

/** Prints where everything listens, with a link that signs in to the panel, and returns that link's token. */
export async function printAddresses({ settings, apiUrl }: Ready): Promise<string> {
  const grant = { tenantId: SAMPLE_TENANT, scopes: TENANT_SCOPES, ttlMs: ms('1d') };
  const token = await signToken(settings, grant);
  const metrics = settings.MLND_OPS_PORT ? `${urlOf(settings.HOST, settings.MLND_OPS_PORT)}/metrics` : 'off';
  console.log(`
MailLand Webhooks is up. Ctrl-C stops it.

  API      ${apiUrl}/docs
  Metrics  ${metrics}
  Kafka    ${settings.KAFKA_BROKERS?.join()}, topic ${settings.MLND_TOPIC_PREFIX}events
  Panel    as tenant ${SAMPLE_TENANT}: ${apiUrl}/#token=${token}
`);
  return token;
}
