import { digest, newCommandId } from '../ids.js';

const RANDOM_DIGITS = 16;

function markedFor(tenantId: string, id: string): string {
  const random = id.slice(-RANDOM_DIGITS);
  return `cmd_${digest(8, tenantId, random)}${random}`;
}

/** A pending command has no row, so its id carries a checksum that says whose it is. */
export const commandIdFor = (tenantId: string, derivedFrom?: string[]) =>
  markedFor(tenantId, newCommandId(derivedFrom));

export const isCommandOf = (tenantId: string, id: string) => id === markedFor(tenantId, id);
