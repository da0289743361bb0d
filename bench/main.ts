import { readFile } from 'node:fs/promises';
import { kafkaJars } from '../apps/cli/src/local/kafka-jars.js';
import { runInNamespace } from './namespace.js';
import { readPlan } from './options.js';
import { report } from './report/report.js';
import type { Results } from './report/results.js';

const plan = readPlan();

if (plan.from) {
  await report(JSON.parse(await readFile(plan.from, 'utf8')) as Results, plan);
} else {
  // Nothing can be fetched from inside the namespace.
  await kafkaJars();
  process.exitCode = await runInNamespace(`${import.meta.dirname}/rounds.ts`);
}
