// Plain JavaScript on Node's own modules: the set-up script imports it before anything is installed or built.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

/** @typedef {'java' | 'mvn' | 'initdb' | 'chromium'} Program */

const OLDEST_JAVA = 17;
const HOMEBREW = ['/opt/homebrew/opt', '/usr/local/opt', '/home/linuxbrew/.linuxbrew/opt'];

/** @type {Record<Program, { name: string, apt: string, brew: string }>} */
const PACKAGES = {
  java: { name: `Java ${OLDEST_JAVA}+ (runs Kafka)`, apt: 'default-jre-headless', brew: 'openjdk' },
  mvn: { name: "Maven (fetches Kafka's jars)", apt: 'maven', brew: 'maven' },
  initdb: { name: 'Postgres (holds the history)', apt: 'postgresql', brew: 'postgresql@17' },
  chromium: {
    name: "Chromium (runs the panel's tests; CHROME_BIN can name one)",
    apt: 'chromium',
    brew: 'google-chrome',
  },
};

/**
 * What it takes to run the servers that an environment does not name.
 * @param {NodeJS.ProcessEnv} env
 * @returns {Program[]}
 */
export const programsFor = ({ KAFKA_BROKERS, DATABASE_URL }) => [
  ...(KAFKA_BROKERS?.trim() ? [] : /** @type {const} */ (['java', 'mvn'])),
  ...(DATABASE_URL?.trim() ? [] : /** @type {const} */ (['initdb'])),
];

/**
 * The `bin` of each version installed under a folder, newest first.
 * @param {string} parent
 * @param {string} prefix
 */
const binsUnder = (parent, prefix) =>
  (existsSync(parent) ? readdirSync(parent) : [])
    .filter((name) => name.startsWith(prefix))
    .toSorted((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin'));

const onPath = () => (process.env.PATH ?? '').split(delimiter).filter(Boolean);

/** Debian and Homebrew keep Postgres's server programs, and further JDKs, off the PATH. */
const FOLDERS = {
  java: () => [
    ...(process.env.JAVA_HOME ? [join(process.env.JAVA_HOME, 'bin')] : []),
    ...onPath(),
    ...binsUnder('/usr/lib/jvm', ''),
    ...HOMEBREW.flatMap((parent) => binsUnder(parent, 'openjdk')),
  ],
  mvn: onPath,
  initdb: () => [
    ...onPath(),
    ...binsUnder('/usr/lib/postgresql', ''),
    ...binsUnder('/usr', 'pgsql-'),
    ...HOMEBREW.flatMap((parent) => binsUnder(parent, 'postgresql')),
  ],
};

/** @param {string} java */
function isRecentJava(java) {
  const { stderr } = spawnSync(java, ['-version'], { encoding: 'utf8' });
  return Number(/version "(\d+)/.exec(stderr)?.[1]) >= OLDEST_JAVA;
}

const browsers = () => [
  ...(process.env.CHROME_BIN ? [process.env.CHROME_BIN] : []),
  ...['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    onPath().map((folder) => join(folder, name)),
  ),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/** @param {Program} program */
const placesOf = (program) =>
  program === 'chromium' ? browsers() : FOLDERS[program]().map((folder) => join(folder, program));

/** @param {Program} program */
export const findProgram = (program) =>
  placesOf(program).find((path) => existsSync(path) && (program !== 'java' || isRecentJava(path)));

/** @param {string} initdb */
export const postgresBeside = (initdb) => join(dirname(realpathSync(initdb)), 'postgres');

/** @param {Program[]} missing */
function installCommand(missing) {
  const names = (/** @type {'apt' | 'brew'} */ manager) =>
    missing.map((each) => PACKAGES[each][manager]).join(' ');
  const has = (/** @type {string} */ manager) => onPath().some((folder) => existsSync(join(folder, manager)));
  const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
  if (has('apt-get')) return `${sudo}apt-get update && ${sudo}apt-get install -y ${names('apt')}`;
  return has('brew') ? `brew install ${names('brew')}` : undefined;
}

/**
 * What is lacking, in words, and the shell command that installs it where there is apt or Homebrew.
 * @param {Program[]} missing
 */
export function howToInstall(missing) {
  const what = missing.map((program) => PACKAGES[program].name).join(', ');
  const command = installCommand(missing);
  const remedy = command ? `Run: ${command}` : "Use your system's package manager";
  return { what, command, advice: `Not installed: ${what}. ${remedy}` };
}
