import { createInterface } from 'node:readline';
import { findProgram, howToInstall } from '../apps/cli/src/local/prerequisites.js';
import { fail, step } from './step.js';

/** @param {string} question */
async function agrees(question) {
  if (!process.stdin.isTTY) return process.getuid?.() === 0;
  process.stderr.write(`${question} [y/N] `);
  const terminal = createInterface({ input: process.stdin });
  const { value: answer = '' } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/**
 * Installs system packages after asking on a terminal, and unasked only as root with none: a container, or CI.
 * @param {import('../apps/cli/src/local/prerequisites.js').Program[]} programs
 */
export async function installMissing(programs) {
  const missing = () => programs.filter((program) => !findProgram(program));
  if (missing().length === 0) return;

  const { what, command, advice } = howToInstall(missing());
  if (!command || !(await agrees(`Not installed: ${what}.\nRun \`${command}\` now?`))) fail(advice);
  step(`Installing ${what}`, command, { DEBIAN_FRONTEND: 'noninteractive' });
  if (missing().length > 0) fail(`The package manager did not provide ${howToInstall(missing()).what}`);
}
