// Plain JavaScript, because the set-up script reads the same settings before anything is built.
import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';

/** The environment, over what ./.env holds. The decoder drops a BOM, which would hide the first setting. */
export const withEnvFile = () => ({
  ...(existsSync('.env') ? parseEnv(new TextDecoder().decode(readFileSync('.env'))) : {}),
  ...process.env,
});
