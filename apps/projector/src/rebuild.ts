import { exitWith, loadSettings, log } from '@mlnd/runtime';
import { rebuild } from './rebuild/rebuild.js';

try {
  const settings = loadSettings();
  log.level = settings.MLND_LOG_LEVEL;
  await rebuild(settings);
  console.log('The read models are rebuilt, and the API now answers from them.');
  process.exit(0);
} catch (error) {
  exitWith(error);
}
