import { collectDefaultMetrics, register } from 'prom-client';
import { exitWith } from './exit.js';
import { Health } from './health.js';
import { log } from './log.js';
import { OperatorError } from './errors.js';
import { answerParent } from './ops-channel.js';
import { serveOps } from './ops-server.js';
import { loadSettings, type Settings } from './settings.js';

export interface RoleContext {
  settings: Settings;
  health: Health;
}

/** Starts a role, and resolves once it is at work with the way to drain and stop it. */
export type StartRole = (context: RoleContext) => Promise<{ close(): Promise<void> }>;

/** What a stop may take beyond the longest attempt. */
const STOP_GRACE_MS = 9500;

/** Runs one role as this whole process: its settings, log, probes, metrics and signals. */
export async function runRole(role: string, start: StartRole): Promise<void> {
  process.on('uncaughtException', exitWith);
  const settings = loadSettings();
  log.level = settings.MLND_LOG_LEVEL;
  log.setBindings({ role });
  // Node would print them as plain text among the JSON: pg's on `sslmode=require`, the S3 SDK's on Node 20.
  process.removeAllListeners('warning').on('warning', ({ message }) => log.warn(message));
  register.setDefaultLabels({ role });
  // The default sampling of event-loop delay, every 10 ms, is most of an idle role's CPU.
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 500 });

  const health = new Health();
  health.watch(role, () => 'starting');
  answerParent(health);
  if (settings.MLND_OPS_PORT !== 0) {
    await serveOps(settings.HOST, settings.MLND_OPS_PORT, {
      metrics: () => register.metrics(),
      problems: () => health.problems(),
    });
  }

  const stopRequested = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  void stopRequested.then(() => {
    const fault = new OperatorError(
      'Could not stop in time; what was unfinished is repeated on the next start',
    );
    setTimeout(() => exitWith(fault), settings.MLND_ATTEMPT_TIMEOUT + STOP_GRACE_MS);
  });

  const app = await start({ settings, health });
  health.watch(role, () => undefined);
  log.info('Ready');

  await stopRequested;
  health.watch(role, () => 'stopping');
  await app.close();
  log.info('Stopped');
  process.exit(0);
}
