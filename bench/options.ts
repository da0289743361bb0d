import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { SYSTEM_NAMES, type SystemName } from './systems/system.js';
import { GROUPS, WORKLOADS } from './workloads/index.js';
import type { Workload } from './workloads/workload.js';

export interface Options {
  systems?: SystemName[];
  outpost?: string;
  svix?: string;
  peerWorkers?: number;
  rounds: number;
  seconds?: number;
  warmUp: number;
  scale: number;
  profile?: string;
  json?: string;
  chart?: string;
  from?: string;
}

export interface Plan extends Options {
  systems: SystemName[];
  workloads: Workload[];
}

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number above zero.');
}

function systemsIn(text: string): SystemName[] {
  const names = text.split(',') as SystemName[];
  if (names.every((name) => SYSTEM_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`The systems are ${SYSTEM_NAMES.join(', ')}.`);
}

const path = (text: string) => resolve(process.env.INIT_CWD ?? '', text);

const catalogue = Object.entries(GROUPS).flatMap(([group, workloads]) => [
  `\nGroup "${group}":`,
  ...workloads.map(
    ({ name, about, oursOnly }) => `  ${name.padEnd(18)}${about}${oursOnly ? ' (mlnd only)' : ''}`,
  ),
]);

export function readPlan(): Plan {
  const command: Command = new Command('npm run bench --')
    .description('Gives each system the same work, one at a time, in a network namespace of its own.')
    .argument('[workloads...]', 'names of workloads or groups', ['core'])
    .option(
      '--outpost <binary>',
      'also measure Outpost: its `outpost`, with `outpost-server` beside it',
      path,
    )
    .option('--svix <binary>', 'also measure Svix: its `svix-server`', path)
    .option('--systems <names>', `only these of ${SYSTEM_NAMES.join(',')}`, systemsIn)
    .option(
      '--peer-workers <count>',
      "the peers' requests at once (default: Outpost 1024, Svix 500)",
      positive,
    )
    .option('--rounds <count>', 'runs of each workload on each system', positive, 3)
    .option('--seconds <seconds>', "the timed part's length (default: each workload's own)", positive)
    .option('--warm-up <seconds>', 'flat-out work before the timed part', positive, 5)
    .option('--scale <factor>', 'multiplies the large counts: tenants, backlogs, rows', positive, 1)
    .option('--profile <folder>', "write V8 CPU profiles of mlnd's roles for the timed part", path)
    .option('--json <file>', 'save the results', path)
    .option('--chart <file>', 'draw the results as SVG', path)
    .option('--from <file>', 'run nothing: print and draw saved results', path)
    .addHelpText('after', catalogue.join('\n'))
    .parse();

  const options = command.opts<Options>();
  const hasBinary = (name: SystemName) => name === 'mlnd' || options[name] !== undefined;
  const systems = options.systems ?? SYSTEM_NAMES.filter(hasBinary);
  for (const name of systems) if (!hasBinary(name)) command.error(`error: ${name} needs --${name} <binary>`);

  const workloads = (command.processedArgs[0] as string[]).flatMap(
    (name) =>
      GROUPS[name] ??
      WORKLOADS.find((workload) => workload.name === name) ??
      command.error(`error: there is no workload or group "${name}"; --help lists them`),
  );
  return { ...options, systems, workloads: [...new Set(workloads)] };
}
