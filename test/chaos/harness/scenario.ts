import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject, it, vi } from 'vitest';
import { startPostgres } from '../../../apps/cli/src/local/postgres.js';
import { install, type InstallOptions } from '../../support/installation.js';
import { startReceiver } from '../../support/receiver.js';
import { startCluster } from './cluster.js';
import { Ledger } from './ledger.js';

/** `npm run chaos` sets this. `npm test` runs the same scenarios briefly, on the servers that it shares. */
export const IS_LONG = inject('isLongChaosRun') === true;

// Most of a scenario's time goes on starting processes, several scenarios at once.
if (!IS_LONG) vi.setConfig({ testTimeout: 300_000, maxConcurrency: 3 });

export const SCALE = IS_LONG
  ? { tenants: 12, perSecond: 100, partitions: 6, rounds: 2, outageMs: 30_000 }
  : { tenants: 6, perSecond: 50, partitions: 3, rounds: 1, outageMs: 5000 };

/** What holds when no fault has struck the dispatcher, or none that could excuse a repeat. */
export const EXACTLY_ONCE = { lost: 0, repeated: 0, misrecorded: 0, blamed: 0, counted: 0 };
export const AT_LEAST_ONCE = { lost: 0, unrecorded: 0 };

/* oxlint-disable no-empty-pattern -- vitest reads a fixture's needs from its pattern */
export const scenario = it.extend({
  folder: [
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), 'mlnd-chaos-'));
      await use(folder);
      await rm(folder, { recursive: true, force: true });
    },
    { scope: 'worker' },
  ],

  servers: [
    async ({ folder }, use) => {
      if (!IS_LONG) return use({});
      const [cluster, postgres] = await Promise.all([
        startCluster(folder),
        startPostgres({ folder: join(folder, 'postgres') }),
      ]);
      await use({ cluster, kafkaBrokers: cluster.brokers, postgresUrl: postgres.url });
      await Promise.all([cluster.killAll(), postgres.stop()]);
    },
    { scope: 'worker' },
  ],

  /** Installs the product for this scenario alone, and gives its ledger. */
  openLedger: async ({ servers: { cluster, ...servers }, task, onTestFailed, onTestFinished }, use) =>
    use(async ({ retryWaitMs = 3000, ...options }: InstallOptions & { retryWaitMs?: number } = {}) => {
      const receiver = await startReceiver();
      const settings = {
        MLND_PARTITIONS: `${SCALE.partitions}`,
        MLND_RETRY_SCHEDULE: Array(5).fill(`${retryWaitMs}ms`).join(),
        // No scenario is about the time-out, and on a busy machine the receiver can be late to accept.
        MLND_ATTEMPT_TIMEOUT: '10m',
        MLND_TENANT_RATE_LIMIT: '100000',
        ...options.settings,
      };
      const mlnd = await install({ ...servers, ...options, settings, reaches: [receiver] });
      const ledger = new Ledger(task.name, mlnd, receiver, { ...SCALE, retryWaitMs });
      onTestFailed(() => console.error(mlnd.report()));
      onTestFinished(async () => {
        await cluster?.startAll();
        await ledger.publisher.stop();
        await mlnd.close();
        // Hundreds of idle replicated partitions would weigh on the scenarios that follow.
        if (cluster || options.postgresUrl) await mlnd.kafka.deleteTopics();
        await receiver.close();
      });
      return ledger;
    }),
});
