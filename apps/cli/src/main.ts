import { withEnvFile } from './env-file.js';
import { program } from './program.js';

async function fail(error: unknown): Promise<never> {
  const { exitWith } = await import('@mlnd/runtime');
  return exitWith(error);
}

program.hook('preAction', async (_, command) => {
  if (command.name() !== 'demo') Object.assign(process.env, withEnvFile());
  (await import('@mlnd/runtime')).warnOfUnknownSettings(process.env);
});

program.parseAsync().catch(fail);
