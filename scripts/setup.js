// Readies a checkout to run: system packages, dependencies and the build, each only if it is missing or stale.
import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { withEnvFile } from '../apps/cli/src/env-file.js';
import { programsFor } from '../apps/cli/src/local/prerequisites.js';
import { step } from './step.js';
import { installMissing } from './system-packages.js';

const BUILD_STAMP = 'dist/.built';
const BUILD_INPUTS = [
  'apps',
  'libs',
  'nest-cli.json',
  'package.json',
  'package-lock.json',
  'rspack.config.js',
  'tsconfig.json',
];

/** @param {string} path */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * Folders count too, since that is how a deleted file shows.
 * @param {string} path
 */
function lastChangeIn(path) {
  const inside = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: 'utf8' }) : [];
  return Math.max(changedAt(path), ...inside.map((name) => changedAt(join(path, name))));
}

const { values } = parseArgs({ options: { 'only-unset-servers': { type: 'boolean' } } });
await installMissing(programsFor(values['only-unset-servers'] ? withEnvFile() : {}));

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  step(
    'Installing dependencies',
    'npm ci --prefer-offline --include=dev --no-audit --no-fund --loglevel=error',
  );
}

if (BUILD_INPUTS.some((path) => lastChangeIn(path) > changedAt(BUILD_STAMP))) {
  const startedAt = new Date();
  step('Building', 'npm run --silent build');
  writeFileSync(BUILD_STAMP, '');
  // A file that was saved during the build is newer than the build.
  utimesSync(BUILD_STAMP, startedAt, startedAt);
}
