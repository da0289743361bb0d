import type { Figure } from '../measure/figures.js';
import type { Setup } from '../systems/system.js';
import type { Trial } from '../trial.js';

export interface Workload {
  name: string;
  about: string;
  /** The length of its timed part. */
  seconds: number;
  /** It has no fair counterpart among the peers. */
  oursOnly?: boolean;
  setup?: Setup;
  /** Its headline figures come first. */
  run(trial: Trial): Promise<Figure[]>;
}

/** The tenants of most workloads. */
export const USUAL = { tenants: 100 };
