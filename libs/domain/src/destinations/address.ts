import ipaddr from 'ipaddr.js';

export type AddressKind = 'public' | 'private' | 'loopback' | 'link-local' | 'multicast' | 'reserved';

/** By ipaddr.js's name for the range. Any other range, even one that it learns later, is reserved. */
const KINDS: Record<string, AddressKind> = {
  unicast: 'public',
  as112: 'public',
  as112v6: 'public',
  amt: 'public',
  orchid2: 'public',
  droneRemoteIdProtocolEntityTags: 'public',
  private: 'private',
  carrierGradeNat: 'private',
  uniqueLocal: 'private',
  deprecatedSiteLocal: 'private',
  loopback: 'loopback',
  linkLocal: 'link-local',
  multicast: 'multicast',
};

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');

/** IPv6 ranges that lead to an IPv4 address, and the byte where it starts: NAT64 and 6to4. */
const CARRIERS = [
  { range: ipaddr.IPv6.parseCIDR('64:ff9b::/96'), start: 12 },
  { range: ipaddr.IPv6.parseCIDR('2002::/16'), start: 2 },
];

/** A mapped address comes back as IPv4. Left alone, ipaddr.js would take `::1.2.3.4` for one too. */
export const parseAddress = (address: string) => ipaddr.process(address.replace(/^::(?=\d+\.)/, '::0:'));

/**
 * Where an IP address leads. Public is what IANA calls globally reachable, except its five anycast
 * addresses for PCP, TURN and SRP (192.0.0.9 and the like), which lead to a gateway on our own network.
 */
export const classifyAddress = (address: string): AddressKind => classify(parseAddress(address));

function classify(address: ipaddr.IPv4 | ipaddr.IPv6): AddressKind {
  const kind = KINDS[address.range()] ?? 'reserved';
  if (address instanceof ipaddr.IPv4) return kind;
  const start = CARRIERS.find(({ range }) => address.match(range))?.start;
  if (start !== undefined) return classify(new ipaddr.IPv4(address.toByteArray().slice(start, start + 4)));
  return kind === 'public' && !address.match(GLOBAL_UNICAST) ? 'reserved' : kind;
}
