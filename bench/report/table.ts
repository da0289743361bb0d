import Table from 'cli-table3';
import type { Figure } from '../measure/figures.js';
import { distinct, type Run, type Spread, type Summary, summarise } from './results.js';

export const formatNumber = (value: number) =>
  value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

export const formatAmount = (value: number, unit: Figure['unit']) =>
  `${formatNumber(value)}${/^\p{L}/u.test(unit) ? ' ' : ''}${unit}`;

export const formatFigure = ({ name, value, unit }: Figure) => `${name} ${formatAmount(value, unit)}`;

export const formatSpread = ({ median, min, max }: Spread, unit: Figure['unit']) =>
  formatAmount(median, unit) + (min === max ? '' : ` (${formatNumber(min)}-${formatNumber(max)})`);

function cellOf(summary: Summary | undefined): string {
  if (!summary) return '';
  return (
    formatSpread(summary, summary.unit) + (summary.unit === 'µs' ? `, ${summary.posts.toFixed(2)} posts` : '')
  );
}

/** Every figure's name once. One that only a later system has goes after the figure that it follows there. */
function namesIn(runs: Run[]): string[] {
  const names: string[] = [];
  for (const { figures } of runs) {
    let next = 0;
    for (const { name } of figures) {
      if (!names.includes(name)) names.splice(next, 0, name);
      next = names.indexOf(name) + 1;
    }
  }
  return names;
}

/** One workload's runs: each system's medians with their range, and ours over each peer's. */
export function tableOf(workload: string, runs: Run[]): string {
  const systems = distinct(runs.map(({ system }) => system));
  const peers = systems.includes('mlnd') ? systems.filter((system) => system !== 'mlnd') : [];
  const table = new Table({
    head: [workload, ...systems, ...peers.map((peer) => `mlnd / ${peer}`)],
    style: { head: [], border: [], compact: true },
  });
  for (const name of namesIn(runs)) {
    const ours = summarise(runs, 'mlnd', name);
    const ratios = peers.map((peer) => {
      const theirs = summarise(runs, peer, name);
      return ours && theirs?.median ? `${formatNumber(ours.median / theirs.median)}x` : '';
    });
    table.push([name, ...systems.map((system) => cellOf(summarise(runs, system, name))), ...ratios]);
  }
  const voids = systems.map((system) => runs.filter((run) => run.system === system && run.voidReason).length);
  if (voids.some(Boolean)) table.push(['VOID RUNS', ...voids, ...peers.map(() => '')]);
  return table.toString();
}
