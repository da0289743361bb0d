import { scaleBand, scaleLinear } from '@visx/scale';
import { BarStack } from '@visx/shape';
import type { Schemas, Stats } from '../api/types.js';
import { useText } from '../i18n/language.js';

export type Bucket = Schemas['StatsBucket'];

/** From the bottom of a bar up. */
export const SERIES = [
  { key: 'delivered', outcome: 'delivered', tone: 'good' },
  { key: 'retrying', outcome: 'retrying', tone: 'warning' },
  { key: 'failed', outcome: 'failed', tone: 'bad' },
  { key: 'notSent', outcome: 'not_sent', tone: 'neutral' },
] as const;

export const totalOf = (counts: Omit<Bucket, 'start'>) =>
  SERIES.reduce((sum, { key }) => sum + counts[key], 0);

/** A round number at or above the tallest bar. */
export const ceilingOf = ({ buckets }: Stats) =>
  scaleLinear({ domain: [0, Math.max(1, ...buckets.map(totalOf))], nice: 4 }).domain()[1] ?? 1;

/** Stacked bars that stretch to their box. Time runs to the right in both languages. */
export function Bars({ stats, onPoint }: { stats: Stats; onPoint?: (start: string | undefined) => void }) {
  const t = useText();
  const x = scaleBand({
    domain: stats.buckets.map(({ start }) => start),
    range: [0, 100],
    paddingInner: 0.25,
    paddingOuter: 0.125,
  });
  const y = scaleLinear<number>({ domain: [0, ceilingOf(stats)], range: [100, 0] });
  const summary = SERIES.map(({ key, outcome }) => `${t.outcomes[outcome]}: ${t.number(stats[key])}`).join(
    ', ',
  );

  return (
    <svg
      className="bars"
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      role="img"
      aria-label={summary}
      onPointerLeave={() => onPoint?.(undefined)}
    >
      <BarStack
        data={stats.buckets}
        keys={SERIES.map(({ key }) => key)}
        x={({ start }) => start}
        xScale={x}
        yScale={y}
        color={(key) => `var(--${SERIES.find((series) => series.key === key)?.tone}-mark)`}
      />
      {onPoint &&
        stats.buckets.map(({ start }) => (
          <rect
            key={start}
            className="column"
            x={(x(start) ?? 0) - (x.step() - x.bandwidth()) / 2}
            width={x.step()}
            height="100"
            onPointerEnter={() => onPoint(start)}
          />
        ))}
    </svg>
  );
}
