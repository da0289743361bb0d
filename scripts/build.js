// Builds if the build is missing or stale. It is npm's `prepare` too, which is how a package from git gets built.
import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { changedAt, fail, step } from './step.js';

const BUILD_STAMP = 'dist/.built';
const BUILD_INPUTS = [
  'apps',
  'libs',
  'exports',
  'nest-cli.json',
  'package.json',
  'package-lock.json',
  'rspack.config.js',
  'tsconfig.json',
];

/**
 * Folders count too, since that is how a deleted file shows.
 * @param {string} path
 */
function lastChangeIn(path) {
  const inside = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: 'utf8' }) : [];
  return Math.max(changedAt(path), ...inside.map((name) => changedAt(join(path, name))));
}

if (BUILD_INPUTS.some((path) => lastChangeIn(path) > changedAt(BUILD_STAMP))) {
  // Also met in `npm install --global` of a git URL, for which npm installs nothing to build with.
  if (!existsSync('node_modules')) {
    fail('Run `npm ci` first. To install from git: npm install --global "$(npm pack --silent GIT_URL)"');
  }
  const startedAt = new Date();
  step('Building', 'npm run --silent build');
  writeFileSync(BUILD_STAMP, '');
  // A file that was saved during the build is newer than the build.
  utimesSync(BUILD_STAMP, startedAt, startedAt);
}
