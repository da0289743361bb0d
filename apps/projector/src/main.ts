import { startConsuming } from '@mlnd/kafka/nest';
import { exitWith, runRole } from '@mlnd/runtime';
import pTimeout from 'p-timeout';
import { READERS } from './projection/projection.module.js';
import { ProjectorModule } from './projector.module.js';

const CLOSE_MS = 3000;

await runRole('projector', async (context) => {
  const app = await startConsuming(ProjectorModule.of(context), READERS);
  // A batch commits whole or not at all, so there is nothing to wait for from a server that is down.
  return { close: () => pTimeout(app.close(), { milliseconds: CLOSE_MS, message: false }) };
}).catch(exitWith);
