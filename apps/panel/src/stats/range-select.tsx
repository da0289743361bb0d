import { useText } from '../i18n/language.js';
import { Options } from '../ui/field.js';
import type { Range } from './use-stats.js';

export function RangeSelect({ range, onChange }: { range: Range; onChange: (range: string) => void }) {
  const t = useText();
  return (
    <select
      className="range"
      aria-label={t.chart.range}
      value={range}
      onChange={(event) => onChange(event.target.value)}
    >
      <Options labels={t.ranges} />
    </select>
  );
}
