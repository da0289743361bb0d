import fc from 'fast-check';
import ipaddr from 'ipaddr.js';
import { expect, it } from 'vitest';
import { classifyAddress } from './address.js';

const BLOCKS = {
  private: '10.0.0.0/8 100.64.0.0/10 172.16.0.0/12 192.168.0.0/16 fc00::/7 fec0::/10',
  loopback: '127.0.0.0/8 ::1/128',
  'link-local': '169.254.0.0/16 fe80::/10',
  multicast: '224.0.0.0/4 ff00::/8',
  reserved: `0.0.0.0/8 192.0.0.0/24 192.0.0.9/32 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15 198.51.100.0/24
    203.0.113.0/24 240.0.0.0/4 ::/96 ::ffff:0:0:0/96 64:ff9b:1::/48 100::/63 2001::/23 2001::/32 2001:1::1/128
    2001:2::/48 2001:10::/28 2001:db8::/32 3fff::/20 4000::/2 5f00::/16`,
  public: '1.0.0.0/8 192.31.196.0/24 192.52.193.0/24 2001:3::/32 2001:200::/23 2600::/12 2620:4f:8000::/48',
};

const blocks = Object.entries(BLOCKS).flatMap(([kind, list]) =>
  list.split(/\s+/).map((cidr) => [cidr, kind]),
);

it.each(blocks)('calls both ends of %s %s', (cidr, kind) => {
  const family = cidr.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4;
  const ends = [family.networkAddressFromCIDR(cidr), family.broadcastAddressFromCIDR(cidr)];
  expect(ends.map((end) => classifyAddress(end.toString()))).toEqual([kind, kind]);
});

it('lets the neighbours of refused blocks pass', () => {
  const neighbours = `9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.1 126.255.255.255 128.0.0.0 169.255.0.0
    172.15.255.255 172.32.0.0 192.0.1.0 192.169.0.0 198.17.255.255 198.20.0.0 223.255.255.255 2001:db9::`;
  expect(neighbours.split(/\s+/).filter((address) => classifyAddress(address) !== 'public')).toEqual([]);
});

it('judges a mapped, NAT64 or 6to4 address by the IPv4 address inside', () => {
  const inner = fc.oneof(fc.ipV4(), fc.constantFrom('127.0.0.1', '10.0.0.1', '169.254.0.1', '224.0.0.1'));
  fc.assert(
    fc.property(inner, (v4) => {
      const hex = Buffer.from(v4.split('.').map(Number)).toString('hex').replace(/.{4}/, '$&:');
      for (const v6 of [`::ffff:${v4}`, `::ffff:${hex}`, `64:ff9b::${hex}`, `2002:${hex}::1`])
        expect(classifyAddress(v6)).toBe(classifyAddress(v4));
    }),
  );
});

it('refuses the obsolete IPv4-compatible form in either spelling', () => {
  expect(['::808:808', '::8.8.8.8'].map(classifyAddress)).toEqual(['reserved', 'reserved']);
});
