import { type Decision, isSealedOnlyBy, type Sealed, type Webhook } from '@mlnd/domain';
import { type Keyring, messageOf } from '@mlnd/runtime';

const refuse = (message: string): Decision => ({ rejection: { code: 'conflict', message } });

/** Seals a webhook's secrets again under the first master key, if that is the one that the operator means. */
export function reseal(webhook: Webhook, keyId: string, keyring: Keyring): Decision {
  if (keyring.sealingKeyId !== keyId) {
    return refuse(`Its dispatcher's first master key has id ${keyring.sealingKeyId}, not ${keyId}`);
  }
  if (isSealedOnlyBy(keyId, webhook)) return { facts: [] };

  const again = (sealed: Sealed) => keyring.seal(keyring.open(sealed, webhook.id), webhook.id);
  try {
    const headers = webhook.settings.headers.map(({ name, value }) => ({ name, value: again(value) }));
    return { facts: [{ type: 'resealed', secret: again(webhook.secret), headers }] };
  } catch (error) {
    return refuse(`Its dispatcher cannot open it: ${messageOf(error)}`);
  }
}
