import type { Audience, AudienceSpec } from '../load/audience.js';
import { feedFlatOut } from '../load/feed.js';
import { type Figure, throughputFigures } from '../measure/figures.js';
import type { Setup } from '../systems/system.js';
import type { Trial } from '../trial.js';
import { after } from '../until.js';
import { USUAL, type Workload } from './workload.js';

export interface FlatOut extends Partial<AudienceSpec>, Setup {
  /** The timed part goes to other tenants than the warm-up, so it meets no connection, TLS session or DNS answer. */
  cold?: boolean;
}

/** Times a warm system at its limit, with something else going on `meanwhile` if that is given. */
export async function timeFlatOut(
  trial: Trial,
  audience: Audience,
  meanwhile?: (isOver: () => boolean) => Promise<void>,
): Promise<Figure[]> {
  const { published, delivered } = audience;
  const usage = await trial.timed(() => {
    const isOver = after(trial.sizes.seconds);
    return Promise.all([feedFlatOut(trial.system, audience, isOver), meanwhile?.(isOver)]);
  }, audience);

  const deliveries = audience.delivered - delivered;
  if (audience.spec.unmatchedShare) return throughputFigures(usage, audience.published - published, 'event');
  if (audience.spec.failsFirst) return throughputFigures(usage, 2 * deliveries, 'attempt');
  return throughputFigures(usage, deliveries, 'delivery');
}

export const flatOut = (name: string, about: string, spec: FlatOut = {}): Workload => ({
  name,
  about,
  seconds: 15,
  oursOnly: Boolean(
    spec.codec ?? spec.onePartition ?? spec.dispatchers ?? spec.attachments ?? spec.failsFirst,
  ),
  setup: spec,
  async run(trial) {
    const { tenants = USUAL.tenants } = spec;
    const scaled = tenants > USUAL.tenants ? trial.scaled(tenants) : tenants;
    const audience = await trial.audience('tenant', { ...spec, tenants: scaled });
    await trial.warmUp(spec.cold ? await trial.audience('warm', USUAL) : audience);
    return timeFlatOut(trial, audience);
  },
});
