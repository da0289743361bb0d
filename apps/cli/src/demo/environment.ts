import { settingsSchema } from '@mlnd/runtime';

const HONOURED = ['PORT', 'MLND_OPS_PORT'];

/** Leaves nothing in this process's environment that could lead the demo to a real installation. */
export function isolateEnvironment(): void {
  for (const name of Object.keys(process.env)) {
    // pg reads PGSSLMODE, PGOPTIONS and more by itself.
    const isSetting = name in settingsSchema.shape || name.startsWith('PG');
    if (isSetting && !HONOURED.includes(name)) delete process.env[name];
  }
  Object.assign(process.env, {
    MLND_DATA_DIR: '.mlnd-demo',
    MLND_RETRY_SCHEDULE: '0s,2s,3s,4s,5s',
    MLND_LOG_LEVEL: 'warn',
  });
}
