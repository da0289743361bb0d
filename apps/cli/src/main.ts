import { existsSync } from 'node:fs';
import { program } from './program.js';

async function fail(error: unknown): Promise<never> {
  const { exitWith } = await import('@mlnd/runtime');
  return exitWith(error);
}

program.hook('preAction', (_, command) => {
  if (command.name() !== 'demo' && existsSync('.env')) process.loadEnvFile();
});

program.parseAsync().catch(fail);
