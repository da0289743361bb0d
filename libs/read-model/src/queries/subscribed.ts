import { domainKey, type Routable, type Subscription, typesMatching } from '@mlnd/domain';
import type { Bind } from './parameters.js';

/** An event's domain and recipients as filters compare them. Postgres knows no punycode, and folds case by locale. */
export const filterKeysOf = ({ domain, recipients }: Routable) => ({
  domainKey: domain && domainKey(domain),
  recipientKeys: recipients?.map((address) => address.toLowerCase()) ?? null,
});

const likePatternOf = (route: string) =>
  route
    .toLowerCase()
    .replaceAll(/[\\%_]/g, '\\$&')
    .replaceAll(/\*+/g, '%');

/** The domain's `filterOf`, as a condition on a row of `events` or `event_tallies`. */
export function isSubscribed(subscription: Subscription, bind: Bind): string {
  const { eventTypes, products, domainScope, domains, inboundRoutes } = subscription;
  const types = typesMatching(eventTypes);
  const conditions = [
    // Only with an equality does an index on the type also give the order.
    types.length === 1 ? `type = ${bind(types[0])}` : `type = ANY(${bind(types)})`,
    `(product IS NULL OR product = ANY(${bind(products)}))`,
    domainScope === 'selected' && `(domain_key IS NULL OR domain_key = ANY(${bind(domains.map(domainKey))}))`,
    !inboundRoutes.includes('*') &&
      `(recipient_keys IS NULL OR EXISTS (
         SELECT FROM jsonb_array_elements_text(recipient_keys) AS address
         WHERE address LIKE ANY(${bind(inboundRoutes.map(likePatternOf))})))`,
  ];
  return conditions.filter(Boolean).join(' AND ');
}
