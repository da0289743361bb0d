import { defineConfig } from 'vitest/config';
import suite from '../../vitest.config.js';

/** The long run. Its files take turns in one worker, which starts three brokers and a Postgres for them all. */
export default defineConfig({
  ...suite,
  test: {
    name: 'chaos',
    include: ['test/chaos/*.spec.ts'],
    provide: { isLongChaosRun: true },
    isolate: false,
    maxWorkers: 1,
    maxConcurrency: 2,
    testTimeout: 600_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    reporters: ['verbose'],
  },
});
