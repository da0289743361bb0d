import ipaddr from 'ipaddr.js';
import { z } from 'zod';

/** An exception to the rule of public addresses on port 443. */
export interface Allowance {
  range: [ipaddr.IPv4 | ipaddr.IPv6, number];
  port: number;
}

function parseAllowance(entry: string): Allowance | undefined {
  const [, place = '', port] = /^(.+):(\d+)$/.exec(entry.replaceAll(/[[\]]/g, '')) ?? [];
  const cidr = place.includes('/') ? place : `${place}/${place.includes(':') ? 128 : 32}`;
  const valid = ipaddr.IPv4.isValidCIDRFourPartDecimal(cidr) || ipaddr.IPv6.isValidCIDR(cidr);
  if (!valid || Number(port) < 1 || Number(port) > 65_535) return undefined;
  return { range: ipaddr.parseCIDR(cidr), port: Number(port) };
}

export const allowListSchema = z.array(
  z.string().transform((entry, context) => {
    const allowance = parseAllowance(entry);
    if (!allowance)
      context.addIssue(`"${entry}" must look like 127.0.0.1:8443, 10.2.0.0/16:443 or [::1]:8443`);
    return allowance ?? z.NEVER;
  }),
);
