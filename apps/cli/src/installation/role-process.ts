import { type OpsSource, questionerOf, type Settings } from '@mlnd/runtime';
import { AggregatorRegistry } from 'prom-client';
import { bundleOf, type Role } from '../bundles.js';
import { type Running, running, spawnTethered } from '../local/tether.js';
import { NODE_FLAGS } from '../node-flags.js';

export interface RoleProcess extends Running {
  role: Role;
  ask: ReturnType<typeof questionerOf>;
}

/** A role gives up by itself before this has passed, unless it is stuck. */
const BEYOND_LONGEST_ATTEMPT_MS = 12_000;

export function startRole(role: Role, settings: Settings): RoleProcess {
  const child = spawnTethered([process.execPath, ...NODE_FLAGS, bundleOf(role)], {
    env: { ...process.env, MLND_OPS_PORT: '0' },
    output: 'inherit',
    extra: 'ipc',
  });
  const deadlineMs = settings.MLND_ATTEMPT_TIMEOUT + BEYOND_LONGEST_ATTEMPT_MS;
  return { ...running(child, 'SIGTERM', deadlineMs), role, ask: questionerOf(child) };
}

/** The roles in a list that may still be empty, as one. Their `role` label keeps the series apart. */
export const opsOf = (roles: RoleProcess[]): OpsSource => ({
  async metrics() {
    const answers = await Promise.all(roles.map(({ ask }) => ask('metrics')));
    return AggregatorRegistry.aggregate(answers.map((metrics) => metrics ?? [])).metrics();
  },
  async problems() {
    if (roles.length === 0) return ['starting'];
    const problems = roles.map(async ({ role, ask }) =>
      ((await ask('problems')) ?? ['no answer']).map((problem) =>
        problem.startsWith(`${role}: `) ? problem : `${role}: ${problem}`,
      ),
    );
    return (await Promise.all(problems)).flat();
  },
});
