/** The retry topics and how long each holds a record. They never depend on the configured schedule. */
export const TIERS = [
  { topic: 'retry.1s', holdMs: 1000 },
  { topic: 'retry.10s', holdMs: 10_000 },
  { topic: 'retry.1m', holdMs: 60_000 },
  { topic: 'retry.5m', holdMs: 300_000 },
  { topic: 'retry.15m', holdMs: 900_000 },
  { topic: 'retry.1h', holdMs: 3_600_000 },
] as const;

export type TierTopic = (typeof TIERS)[number]['topic'];

/** Lets a wait of exactly one minute, of which a few milliseconds have passed, still take the one-minute tier. */
const SLACK_MS = 100;

export const fitsNoTier = (dueAt: number, now: number) => dueAt - now + SLACK_MS < TIERS[0].holdMs;

/**
 * The next stage of a wait: the longest tier that fits, or else the shortest.
 * Every record stays about as long as its tier, so a tier is in order of release and only its head is watched.
 */
export function tierFor(dueAt: number, now: number): { topic: TierTopic; releaseAt: number } {
  const { topic, holdMs } = TIERS.findLast((tier) => tier.holdMs <= dueAt - now + SLACK_MS) ?? TIERS[0];
  return { topic, releaseAt: Math.min(dueAt, now + holdMs) };
}
