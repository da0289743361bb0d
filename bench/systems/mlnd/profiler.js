// Preloaded into a role. One SIGUSR2 starts a CPU profile, and the next writes it.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';

const file = String(process.env.BENCH_PROFILE);
const session = new Session();
session.connect();

const signal = () => new Promise((resolve) => process.once('SIGUSR2', resolve));

async function profile() {
  await signal();
  const stopRequested = signal();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  writeFileSync(file, '');
  await stopRequested;
  writeFileSync(file, JSON.stringify((await session.post('Profiler.stop')).profile));
}

void profile();
