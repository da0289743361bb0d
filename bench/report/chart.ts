import { SYSTEM_NAMES, type SystemName } from '../systems/system.js';
import { type Run, type Summary, summarise } from './results.js';
import { formatAmount } from './table.js';

const PANELS = [
  ['steady', 'deliveries', 'Steady: deliveries a second', 'higher'],
  ['steady', 'CPU per delivery', 'Steady: CPU per delivery', 'lower'],
  ['fan-out', 'deliveries', 'Five webhooks an event: deliveries a second', 'higher'],
  ['slow', 'deliveries', 'A 200 ms receiver: deliveries a second', 'higher'],
  ['http', 'deliveries', 'One event a request: deliveries a second', 'higher'],
  ['latency', 'latency p99', 'Latency at 100 events a second: p99', 'lower'],
  ['isolation', 'healthy p99', "500 endpoints hang: the others' p99", 'lower'],
  ['idle', 'CPU', 'Idle: CPU, servers included', 'lower'],
] as const;

const LABELS: Record<SystemName, string> = { mlnd: 'MailLand', outpost: 'Outpost', svix: 'Svix' };
const PANEL = { width: 440, height: 116, margin: 20 };
const BAR = { left: 66, longest: 230, height: 16, step: 22, top: 26 };
const COLUMNS = 2;

type Bar = Summary & { system: SystemName };

/** A bar is the median, and the line through its end is the range of the rounds. */
function drawBar({ system, median, min, max, unit }: Bar, row: number, largest: number): string {
  const x = (value: number) => (BAR.left + (value / largest) * BAR.longest).toFixed(1);
  const [top, middle] = [BAR.top + row * BAR.step, BAR.top + row * BAR.step + BAR.height / 2];
  const fill = system === 'mlnd' ? '#2563eb' : '#a8b1bd';
  return `<text y="${middle + 4}">${LABELS[system]}</text>
<path d="M${BAR.left} ${top}H${x(median)}v${BAR.height}H${BAR.left}z" fill="${fill}" stroke="${fill}"/>
<path d="M${x(min)} ${middle}H${x(max)}" stroke="#1f2937"/>
<text x="${x(max)}" dx="6" y="${middle + 4}">${formatAmount(median, unit)}</text>`;
}

/** The headline figures of the workloads that were run, as SVG. */
export function chartOf(runs: Run[], machine: string): string {
  const panels = PANELS.map(([workload, figure, title, better]) => {
    const own = runs.filter((run) => run.workload === workload);
    const bars = SYSTEM_NAMES.flatMap((system) => {
      const summary = summarise(own, system, figure);
      return summary ? [{ ...summary, system }] : [];
    });
    return { title, better, bars };
  }).filter(({ bars }) => bars.length > 0);

  const drawn = panels.map(({ title, better, bars }, index) => {
    const x = PANEL.margin + (index % COLUMNS) * PANEL.width;
    const y = PANEL.margin + Math.floor(index / COLUMNS) * PANEL.height;
    const largest = Math.max(...bars.map(({ max }) => max));
    return `<g transform="translate(${x} ${y})">
<text y="14"><tspan font-weight="600">${title}</tspan><tspan dx="6" font-size="11" fill="#6b7280">${better} is better</tspan></text>
${bars.map((bar, row) => drawBar(bar, row, largest)).join('\n')}
</g>`;
  });

  const width = PANEL.margin + COLUMNS * PANEL.width;
  const height = 2 * PANEL.margin + Math.ceil(panels.length / COLUMNS) * PANEL.height;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1f2937">
<title>Benchmark results</title>
<rect width="${width}" height="${height}" fill="#fff"/>
${drawn.join('\n')}
<text x="${PANEL.margin}" y="${height - 14}" font-size="11" fill="#6b7280">Medians, with a line for the range of the rounds. ${machine.replaceAll(/[<&]/g, ' ')}.</text>
</svg>
`;
}
