import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { workplace } from './workplace.js';

const SYSTEM_PACKAGES = new URL('../../scripts/system-packages.js', import.meta.url).href;
const INSTALLED = 'update\ninstall -y maven\n';

/** A PATH without Maven, whose apt-get only notes its calls and makes an empty `mvn`. */
async function machineWithoutMaven() {
  const { folder, run } = await workplace();
  await symlink(process.execPath, join(folder, 'node'));
  await writeFile(join(folder, 'apt-get'), '#!/bin/sh\necho "$@" >> calls\n: > mvn\n', { mode: 0o755 });
  await writeFile(join(folder, 'sudo'), '#!/bin/sh\nexec "$@"\n', { mode: 0o755 });
  const calls = async () =>
    existsSync(join(folder, 'calls')) ? readFile(join(folder, 'calls'), 'utf8') : '';
  return { folder, run, calls };
}

it.each([
  ['installs unasked as root with no terminal', 0, false, '', INSTALLED, 'Installing Maven'],
  ['only prints the command for a user with no terminal', 1000, false, 'y\n', '', 'Run: sudo apt-get update'],
  ['installs after a yes on a terminal', 1000, true, 'y\n', INSTALLED, 'now? [y/N]'],
  [
    'installs nothing after a bare Enter on a terminal, even as root',
    0,
    true,
    '\n',
    '',
    'Run: apt-get update',
  ],
])('set-up %s', async (_, uid, isTerminal, input, expectedCalls, words) => {
  const { folder, calls } = await machineWithoutMaven();
  const script = `
    process.getuid = () => ${uid};
    process.stdin.isTTY = ${isTerminal};
    await (await import('${SYSTEM_PACKAGES}')).installMissing(['mvn']);`;
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: folder,
    env: { PATH: folder },
    input,
    encoding: 'utf8',
  });

  expect(stderr).toContain(words);
  expect({ status, calls: await calls() }).toEqual({ status: expectedCalls ? 0 : 1, calls: expectedCalls });
});

it('mlnd itself installs nothing, and prints the one command to run', async () => {
  const { folder, run, calls } = await machineWithoutMaven();
  const { code, stderr } = await run(['up'], { PATH: folder, XDG_CACHE_HOME: folder });

  expect(stderr).toMatch(/^mlnd: Not installed: .*Maven.*\. Run: .*apt-get install -y .*maven.*\n$/);
  expect({ code, calls: await calls() }).toEqual({ code: 1, calls: '' });
});
