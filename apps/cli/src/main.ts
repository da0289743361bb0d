import { withEnvFile } from './env-file.js';
import { program } from './program.js';

async function fail(error: unknown): Promise<never> {
  const { exitWith } = await import('@mlnd/runtime');
  return exitWith(error);
}

program.hook('preAction', (_, command) => {
  if (command.name() !== 'demo') Object.assign(process.env, withEnvFile());
});

program.parseAsync().catch(fail);
