import { closeSync, openSync } from 'node:fs';
import { devNull, networkInterfaces } from 'node:os';
import { isIPv6 } from 'node:net';
import { errorCode } from '../errors.js';

// When connecting, the last three are how systems say that no ephemeral port is left.
const EXHAUSTED = new Set(['EMFILE', 'ENFILE', 'ENOMEM', 'ENOBUFS', 'EADDRNOTAVAIL', 'EADDRINUSE', 'EAGAIN']);

/** Whether this machine ran out of something, which no endpoint is to blame for. */
export function isLocalFault(error: unknown): boolean {
  const code = errorCode(error) ?? '';
  // A machine without IPv6 says the same of every IPv6 address, and waiting would never help.
  if (code === 'EADDRNOTAVAIL' && isIPv6((error as { address?: string }).address ?? '')) return hasIpv6();
  return EXHAUSTED.has(code);
}

function hasIpv6(): boolean {
  try {
    return Object.values(networkInterfaces())
      .flat()
      .some((own) => own?.family === 'IPv6' && !own.internal && own.scopeid === 0);
  } catch {
    // Listing them takes a socket, so something has run out after all.
    return true;
  }
}

/** Throws EMFILE or ENFILE if no file descriptor is free. */
export const assertDescriptorFree = () => closeSync(openSync(devNull, 'r'));
