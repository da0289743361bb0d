import { availableParallelism, cpus, totalmem } from 'node:os';
import { type Figure, percentile } from '../measure/figures.js';
import type { SystemName } from '../systems/system.js';

export interface Run {
  workload: string;
  system: SystemName;
  round: number;
  /** What one post cost in this round. */
  postMicros: number;
  /** None in a void run. */
  figures: Figure[];
  voidReason?: string | undefined;
}

export interface Results {
  machine: string;
  arguments: string[];
  runs: Run[];
}

export interface Spread {
  median: number;
  min: number;
  max: number;
}

export const describeMachine = () =>
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;

export const distinct = <Value>(values: Value[]) => [...new Set(values)];

export function spreadOf(values: number[]): Spread {
  const [min, max] = [Math.min(...values), Math.max(...values)];
  // The middle value from below and from above, which differ for an even count.
  const median =
    (percentile(values, 0.5) -
      percentile(
        values.map((value) => -value),
        0.5,
      )) /
    2;
  return { median, min, max };
}

/** One figure of one system, over the rounds that gave it. */
export function summarise(runs: Run[], system: SystemName, name: string) {
  const found = runs
    .filter((run) => run.system === system)
    .flatMap(({ figures, postMicros }) =>
      figures.filter((figure) => figure.name === name).map((figure) => ({ ...figure, postMicros })),
    );
  if (!found[0]) return undefined;
  const posts = spreadOf(found.map(({ value, postMicros }) => value / postMicros)).median;
  return { ...spreadOf(found.map(({ value }) => value)), unit: found[0].unit, posts };
}

export type Summary = NonNullable<ReturnType<typeof summarise>>;
