import { CATALOGUE, typesMatching } from '../events/catalogue.js';
import { domainKey } from '../events/domain-name.js';
import type { Event } from '../events/read-event.js';
import type { Subscription } from './settings.js';

export type Routable = Pick<Event, 'type' | 'product' | 'domain' | 'recipients'>;

/** Names the filter that turns an event away, or nothing if the event is wanted. */
export type Filter = (event: Routable) => 'eventTypes' | 'products' | 'domains' | 'inboundRoutes' | undefined;

export function filterOf(subscription: Subscription): Filter {
  const types = typesMatching(subscription.eventTypes);
  const domains =
    subscription.domainScope === 'selected' ? new Set(subscription.domains.map(domainKey)) : null;
  const routes = subscription.inboundRoutes.map((route) => route.toLowerCase().split('*'));
  const isRouted = (address: string) => routes.some((route) => matchesRoute(route, address.toLowerCase()));

  return ({ type, product, domain, recipients }) => {
    if (!types.includes(type)) return 'eventTypes';
    if (product && !subscription.products.includes(product)) return 'products';
    if (domain && domains && !domains.has(domainKey(domain))) return 'domains';
    if (recipients && !recipients.some(isRouted)) return 'inboundRoutes';
    return undefined;
  };
}

/** `pieces` is a pattern cut at its stars. No regular expression: a tenant's could backtrack for minutes. */
function matchesRoute(pieces: string[], address: string): boolean {
  const [first = '', ...inner] = pieces;
  const last = inner.pop();
  if (last === undefined) return address === first;
  if (!address.startsWith(first)) return false;

  let from = first.length;
  for (const piece of inner) {
    const at = address.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return address.length - last.length >= from && address.endsWith(last);
}

const allIn = (some: string[], others: string[]) => some.every((each) => others.includes(each));

/** Whether every event that passes the new filters surely passed the old ones too. */
export const wantsNoMore = (now: Subscription, before: Subscription) =>
  allIn(typesMatching(now.eventTypes), typesMatching(before.eventTypes)) &&
  allIn(now.products, before.products) &&
  (before.domainScope === 'all' || (now.domainScope === 'selected' && allIn(now.domains, before.domains))) &&
  (before.inboundRoutes.includes('*') || allIn(now.inboundRoutes, before.inboundRoutes));

/** Why filters that are each valid can together match nothing. */
export function contradictionIn(subscription: Subscription): { field: string; message: string } | undefined {
  if (subscription.domainScope === 'selected' && subscription.domains.length === 0) {
    return {
      field: 'domains',
      message: 'domains must name at least one domain when domainScope is selected',
    };
  }
  const canMatch = typesMatching(subscription.eventTypes).some((type) => {
    const { products } = CATALOGUE[type];
    return products.length === 0 || products.some((product) => subscription.products.includes(product));
  });
  if (canMatch) return undefined;
  return {
    field: 'products',
    message: 'products has none that these eventTypes belong to, so nothing would match',
  };
}
