import { loadSettings, log, type Settings } from '@mlnd/runtime';
import { DataFolder } from './data-folder.js';

const SHARED_FILE = 'running.json';

/** What another command must agree on with `mlnd up`. None is a secret. */
const SHARED_SETTINGS = [
  'MLND_TOPIC_PREFIX',
  'MLND_RETENTION',
  'MLND_ENABLE_EVENT_TYPES',
  'MLND_JWT_ISSUER',
  'MLND_JWT_AUDIENCE',
];

/** Tells the commands that run beside this `mlnd up` where its local servers are. */
export function shareSettings(folder: DataFolder, localServers: NodeJS.ProcessEnv): void {
  const shared = Object.fromEntries(SHARED_SETTINGS.map((name) => [name, process.env[name]]));
  folder.write(SHARED_FILE, JSON.stringify({ ...shared, ...localServers }));
}

/**
 * The settings of an operator's command. What the environment leaves unset comes from the data folder: its
 * keys, and the servers of the `mlnd up` that runs on it. They are put in the environment too, for an app's bundle.
 */
export async function operatorSettings(): Promise<Settings> {
  const given = loadSettings();
  log.level = given.MLND_LOG_LEVEL;
  const folder = new DataFolder(given.MLND_DATA_DIR);
  const joinsUp = !(given.KAFKA_BROKERS && given.DATABASE_URL) && (await folder.isLocked());
  const shared = JSON.parse((joinsUp && folder.read(SHARED_FILE)) || '{}') as NodeJS.ProcessEnv;

  for (const [name, value] of Object.entries({ ...shared, ...folder.keysMissingFrom(process.env) })) {
    if (value && !process.env[name]?.trim()) process.env[name] = value;
  }
  return loadSettings();
}
