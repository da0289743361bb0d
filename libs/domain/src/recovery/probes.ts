import type { Delivery } from '../deliveries/delivery.js';
import type { Webhook } from '../webhooks/webhook.js';

/** For a retry schedule that never waits. */
const SHORTEST_WAIT_MS = 1000;

/**
 * For the recovery that follows a probe. Events that an endpoint never takes would otherwise come first in each one,
 * and pause it again for ever. Two refusals may just be an endpoint that is not quite back.
 */
export const AUTOMATIC_REFUSAL_LIMIT = 3;

export const wantsProbes = ({ status, settings }: Webhook) => status.kind === 'paused' && settings.autoResume;

/**
 * When the first probe after `time` is due: at the retry schedule's waits after `from`, the last one repeating.
 * So any owner can work it out, and nothing about probes has to be stored.
 */
export function nextProbeAt(from: number, time: number, waitsMs: readonly number[]): number {
  const waits = waitsMs.filter((wait) => wait > 0);
  let dueAt = from;
  for (const wait of waits) if ((dueAt += wait) > time) return dueAt;
  const last = waits.at(-1) ?? SHORTEST_WAIT_MS;
  return dueAt + last * (Math.floor(Math.max(0, time - dueAt) / last) + 1);
}

const PROBE = 'probe.';

/** A probe is a test delivery whose ladder names the activation that ended in the pause. */
export const probeLadderOf = ({ activation }: Webhook) => PROBE + activation;

export const awaitsProbe = (webhook: Webhook, ladder: string) =>
  wantsProbes(webhook) && ladder === probeLadderOf(webhook);

export const isProbe = ({ ladder }: Delivery) => ladder.startsWith(PROBE);
