// The driver itself, which main.ts starts inside the namespace.
import { messageOf } from '@mlnd/runtime';
import { makeCertificate } from '../apps/cli/src/local/certificate.js';
import { serveNames, ZONE } from './load/name-server.js';
import { measurePost } from './measure/post.js';
import { readPlan } from './options.js';
import { report } from './report/report.js';
import { describeMachine, type Results } from './report/results.js';
import { formatFigure } from './report/table.js';
import { runTrial } from './run-trial.js';

const plan = readPlan();
const certificate = await makeCertificate([`*.${ZONE}`]);
await serveNames();

const results: Results = { machine: describeMachine(), arguments: process.argv.slice(2), runs: [] };

for (let round = 1; round <= plan.rounds; round++) {
  const postMicros = await measurePost(certificate);
  // Each system takes its turn at going first.
  const first = (round - 1) % plan.systems.length;
  const systems = [...plan.systems.slice(first), ...plan.systems.slice(0, first)];

  for (const workload of plan.workloads) {
    for (const system of systems.filter((name) => name === 'mlnd' || !workload.oursOnly)) {
      process.stderr.write(`Round ${round} of ${plan.rounds}, ${workload.name}, ${system}: `);
      const outcome = await runTrial({ plan, workload, system, round, certificate }).then(
        (figures) => ({ figures, voidReason: undefined }),
        (error: unknown) => ({ figures: [], voidReason: messageOf(error) }),
      );
      results.runs.push({ workload: workload.name, system, round, postMicros, ...outcome });
      const headline = outcome.figures.slice(0, 2).map(formatFigure).join(', ');
      console.error(outcome.voidReason ? `VOID: ${outcome.voidReason}` : headline);
    }
  }
}

await report(results, plan);
// A void run may have left its load running.
process.exit(results.runs.some(({ voidReason }) => voidReason) ? 1 : 0);
