import { messageOf } from '@mlnd/runtime';
import type { Certificate } from '../apps/cli/src/local/certificate.js';
import { Receiver } from './load/receiver.js';
import type { Figure } from './measure/figures.js';
import { History } from './measure/history.js';
import type { Plan } from './options.js';
import { Mlnd } from './systems/mlnd/mlnd.js';
import { startOutpost } from './systems/outpost.js';
import { Stack } from './systems/stack.js';
import { startSvix } from './systems/svix.js';
import type { Site, System, SystemName } from './systems/system.js';
import { Trial } from './trial.js';
import type { Workload } from './workloads/workload.js';

interface Entry {
  plan: Plan;
  workload: Workload;
  system: SystemName;
  round: number;
  certificate: Certificate;
}

function startSystem({ plan, workload, system, round }: Entry, site: Site): Promise<System> {
  if (system === 'mlnd') return Mlnd.start(site, plan.profile && `${plan.profile}/${workload.name}-${round}`);
  const start = { outpost: startOutpost, svix: startSvix }[system];
  return start(site, { binary: plan[system] as string, workers: plan.peerWorkers });
}

/** One workload on one system, from empty servers. Rejects if the run is void. */
export async function runTrial(entry: Entry): Promise<Figure[]> {
  const { plan, workload, certificate } = entry;
  const stack = await Stack.create();
  const receiver = await Receiver.start(certificate);

  async function run() {
    const site = {
      stack,
      databaseUrl: await stack.startPostgres(),
      authorityFile: await stack.write('authority.pem', certificate.ca),
      receiverPort: receiver.port,
      setup: workload.setup ?? {},
    };
    const system = await startSystem(entry, site);
    const history = await History.open(site, system.history);
    const trial = new Trial(
      { ...plan, seconds: plan.seconds ?? workload.seconds },
      system,
      stack,
      receiver,
      history,
    );
    const figures = await workload.run(trial);
    return [...figures, ...trial.closingFigures()];
  }

  try {
    return await Promise.race([run(), stack.crashed]);
  } catch (error) {
    throw new Error(`${messageOf(error)}${await stack.logTails()}`, { cause: error });
  } finally {
    receiver.close();
    await stack.close();
  }
}
