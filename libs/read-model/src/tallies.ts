export const MINUTE_MS = 60_000;
export const minuteOf = (epochMs: number) => Math.floor(epochMs / MINUTE_MS) * MINUTE_MS;

/**
 * What an event adds to a checksum. With counts, one event that was sent twice would hide another that was missed;
 * with these, it does so once in four billion times.
 */
export const checksumOf = (eventKey: string) => parseInt(eventKey.slice(0, 8), 16) + 1;
