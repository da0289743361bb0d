// Readies a checkout to run: system packages, dependencies and the build, each only if it is missing or stale.
import { parseArgs } from 'node:util';
import { withEnvFile } from '../apps/cli/src/env-file.js';
import { programsFor } from '../apps/cli/src/local/prerequisites.js';
import { changedAt, step } from './step.js';
import { installMissing } from './system-packages.js';

const { values } = parseArgs({
  options: { 'only-unset-servers': { type: 'boolean' }, 'with-browser': { type: 'boolean' } },
});
const servers = programsFor(values['only-unset-servers'] ? withEnvFile() : {});
await installMissing(values['with-browser'] ? [...servers, 'chromium'] : servers);

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  step(
    'Installing dependencies',
    'npm ci --prefer-offline --include=dev --no-audit --no-fund --loglevel=error',
  );
}

// Does nothing after `npm ci`, which has just run it as `prepare`.
await import('./build.js');
