import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} path */
export const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`setup: ${message}`);
  process.exit(1);
}

/**
 * Runs a shell command in plain sight, and ends the set-up if it fails.
 * @param {string} title
 * @param {string} command
 * @param {NodeJS.ProcessEnv} [env]
 */
export function step(title, command, env) {
  console.error(`${title}...`);
  const { status } = spawnSync(command, { shell: true, stdio: [0, 2, 2], env: { ...process.env, ...env } });
  if (status !== 0) fail(`this failed: ${command}`);
}
