import { type ReactNode, useState } from 'react';
import type { Stats } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { Bars, ceilingOf, SERIES, totalOf } from './bars.js';

const HOUR_SECONDS = 3600;

/** Totals above their bars. Pointing at a bar shows its own counts instead. `children` are further figures. */
export function OutcomeChart({
  stats,
  control,
  children,
}: {
  stats: Stats;
  control: ReactNode;
  children: ReactNode;
}) {
  const t = useText();
  const [pointedAt, setPointedAt] = useState<string>();
  const { buckets, bucketSeconds } = stats;
  const pointed = buckets.find(({ start }) => start === pointedAt);
  const label = bucketSeconds > HOUR_SECONDS ? t.day : t.clock;
  const every = Math.ceil(buckets.length / 6);

  return (
    <>
      <div className="chart-head">
        <dl className="figures">
          {SERIES.map(({ key, outcome, tone }) => (
            <div key={key}>
              <dt className={`swatch ${tone}`}>{t.outcomes[outcome]}</dt>
              <dd>{t.number((pointed ?? stats)[key])}</dd>
            </div>
          ))}
          {children}
        </dl>
        {control}
      </div>
      <div className="chart" dir="ltr">
        <div className="y-axis" aria-hidden>
          <span>{t.number(ceilingOf(stats))}</span>
          <span>{t.number(0)}</span>
        </div>
        <div className="plot">
          <Bars stats={stats} onPoint={setPointedAt} />
          {totalOf(stats) === 0 && <p className="muted">{t.chart.empty}</p>}
        </div>
        <div className="x-axis" aria-hidden>
          {buckets.map(({ start }, index) => (
            <span key={start}>
              <bdi>
                {pointed ? start === pointedAt && t.moment(start) : index % every === 1 && label(start)}
              </bdi>
            </span>
          ))}
        </div>
      </div>
    </>
  );
}
