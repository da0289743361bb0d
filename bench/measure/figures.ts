import type { Usage } from './usage.js';

export interface Figure {
  name: string;
  value: number;
  /** Microseconds are always CPU time, and so are shown in posts too. */
  unit: '/s' | 'µs' | 'ms' | 's' | 'B' | 'MiB' | '% of a core' | '';
}

/** The lowest value that this share of them does not exceed. */
export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;

export const latencyFigures = (label: string, latencies: number[]): Figure[] =>
  [99, 50].map((rank) => ({
    name: `${label} p${rank}`,
    value: percentile(latencies, rank / 100),
    unit: 'ms',
  }));

function cpuFigures(
  label: string,
  { cpu, driverCpu }: Usage,
  divisor: number,
  unit: Figure['unit'],
): Figure[] {
  const total = Object.values(cpu).reduce((sum, micros) => sum + micros);
  const parts = Object.entries({ ...cpu, 'the driver, not counted': driverCpu });
  return [
    { name: label, value: total / divisor, unit },
    ...parts.map(([name, micros]) => ({ name: `${label}, ${name}`, value: micros / divisor, unit })),
  ];
}

const PLURALS = { delivery: 'deliveries', attempt: 'attempts', event: 'events' };
export type Work = keyof typeof PLURALS;

export const throughputFigures = (usage: Usage, count: number, work: Work): Figure[] => [
  { name: PLURALS[work], value: count / usage.seconds, unit: '/s' },
  ...cpuFigures(`CPU per ${work}`, usage, count, 'µs'),
];

const MICROS_PER_PERCENT_SECOND = 10_000;

export const percentOfCore = (micros: number, { seconds }: Usage) =>
  micros / seconds / MICROS_PER_PERCENT_SECOND;

export const loadFigures = (label: string, usage: Usage): Figure[] =>
  cpuFigures(label, usage, usage.seconds * MICROS_PER_PERCENT_SECOND, '% of a core');
