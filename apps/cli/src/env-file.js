// Plain JavaScript, because the set-up script reads the same settings before anything is built.
import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';

/**
 * One line at a time, since Node 20's parser loses the setting that follows a line of spaces, an indented comment or
 * stray text. The decoder drops a BOM, which would hide the first.
 * @returns {NodeJS.ProcessEnv[]}
 */
const linesOfEnvFile = () =>
  new TextDecoder()
    .decode(readFileSync('.env'))
    .split(/[\r\n]/)
    .map((line) => parseEnv(line.trim()));

/**
 * The environment, over what ./.env holds.
 * @returns {NodeJS.ProcessEnv}
 */
export const withEnvFile = () =>
  Object.assign({}, ...(existsSync('.env') ? linesOfEnvFile() : []), process.env);
