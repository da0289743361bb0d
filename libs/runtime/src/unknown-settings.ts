import { closest } from 'fastest-levenshtein';
import { log } from './log.js';
import { settingsSchema } from './settings.js';

const PREFIX = 'MLND_';

/** A misspelt setting would leave its default in force. It is no error, since a newer release may know the name. */
export function warnOfUnknownSettings(env: NodeJS.ProcessEnv): void {
  // Compared without the prefix, so that MLND_PORT leads to PORT.
  const known = new Map(Object.keys(settingsSchema.shape).map((name) => [name.replace(PREFIX, ''), name]));
  for (const name of Object.keys(env)) {
    if (!name.startsWith(PREFIX) || name in settingsSchema.shape) continue;
    const nearest = known.get(closest(name.replace(PREFIX, ''), [...known.keys()]));
    log.warn(`${name} is not a setting and is ignored; the nearest is ${nearest}`);
  }
}
