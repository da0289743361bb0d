import ipaddr from 'ipaddr.js';
import { classifyAddress, parseAddress } from './address.js';
import type { Allowance } from './allow-list.js';
import { MAX_URL_LENGTH, type Refusal } from './refusal.js';

export const HTTPS_PORT = 443;

/** A URL that keeps the rules, as far as its text can tell. */
export interface Destination {
  href: string;
  origin: string;
  /** The `Host` header. */
  authority: string;
  /** An address, or a name in punycode: no brackets and no final dot. */
  host: string;
  port: number;
  /** With the query. */
  path: string;
  /** Set if the host is an address, so that there is nothing to look up. */
  literal: readonly [string] | undefined;
}

const DNS_NAME = /^(?=.{1,253}$)[\w-]{1,63}(\.[\w-]{1,63})*$/;

/** Reads a webhook's URL, or a redirect's `Location` against the URL that gave it. */
export function readDestination(
  text: string,
  allow: readonly Allowance[],
  base?: string,
): Destination | Refusal {
  if (text.length > MAX_URL_LENGTH) return 'too-long';
  // The parser would drop tabs and line breaks silently, and call a URL that nobody wrote.
  const url = /\p{Cc}/u.test(text) ? null : URL.parse(text, base);
  if (!url) return 'malformed';
  if (url.protocol !== 'https:') return 'not-https';
  if (url.username || url.password) return 'credentials';

  // The parser has turned every spelling of an address (0x7f.1, 2130706433) into the usual one.
  const host = url.hostname.replace(/^\[|[\].]$/g, '');
  const port = Number(url.port || HTTPS_PORT);
  // ipaddr.js says no by throwing, which costs a third of a delivery, so it is not asked about most names.
  const isAddress = host.includes(':') || (/\d$/.test(host) && ipaddr.IPv4.isValidFourPartDecimal(host));
  const refusal = isAddress ? refusalOfAddress(host, port, allow) : refusalOfName(host, port, allow);
  return (
    refusal ?? {
      href: url.href,
      origin: url.origin,
      authority: url.host,
      host,
      port,
      path: url.pathname + url.search,
      literal: isAddress ? [host] : undefined,
    }
  );
}

/** Those of a host's addresses that may be dialled or, if none may, why the first may not. */
export function admitAddresses(
  addresses: readonly string[],
  port: number,
  allow: readonly Allowance[],
): string[] | Refusal {
  const refusals = addresses.map((address) => refusalOfAddress(address, port, allow));
  const admitted = addresses.filter((_, index) => !refusals[index]);
  return admitted.length > 0 ? admitted : (refusals[0] ?? 'reserved');
}

function refusalOfName(name: string, port: number, allow: readonly Allowance[]): Refusal | undefined {
  if (!DNS_NAME.test(name)) return 'malformed';
  return port === HTTPS_PORT || allow.some((allowance) => allowance.port === port) ? undefined : 'port';
}

function refusalOfAddress(address: string, port: number, allow: readonly Allowance[]): Refusal | undefined {
  const parsed = parseAddress(address);
  const covers = ({ range }: Allowance) => range[0].kind() === parsed.kind() && parsed.match(range);
  if (allow.some((allowance) => allowance.port === port && covers(allowance))) return undefined;
  const kind = classifyAddress(address);
  if (kind !== 'public') return kind;
  return port === HTTPS_PORT ? undefined : 'port';
}
