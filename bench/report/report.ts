import { writeFile } from 'node:fs/promises';
import type { Options } from '../options.js';
import { chartOf } from './chart.js';
import { distinct, type Results, spreadOf } from './results.js';
import { formatSpread, tableOf } from './table.js';

export async function report(results: Results, { json, chart }: Options): Promise<void> {
  const { machine, runs } = results;
  for (const name of distinct(runs.map(({ workload }) => workload))) {
    console.log(
      tableOf(
        name,
        runs.filter(({ workload }) => workload === name),
      ),
    );
  }
  const post = spreadOf(distinct(runs.map(({ postMicros }) => postMicros)));
  console.log(`Medians, and in brackets the range. ${machine}.`);
  console.log(`One post, the CPU of a bare node:https POST of 1 KB, is ${formatSpread(post, 'µs')}.`);

  if (json) await writeFile(json, `${JSON.stringify(results, undefined, 2)}\n`);
  if (chart) await writeFile(chart, chartOf(runs, machine));
}
