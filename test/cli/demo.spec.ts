import { exec } from 'node:child_process';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { freePort } from '../../apps/cli/src/local/ports.js';
import { printed, workplace } from './workplace.js';

const paste = async (line) =>
  JSON.parse((await promisify(exec)(`${line} --fail-with-body --noproxy '*'`)).stdout);

it('shows a delivery, a retry and a pause on servers of its own, twice', { timeout: 400_000 }, async () => {
  const { folder, spawn } = await workplace();
  const nowhere = `127.0.0.1:${await freePort()}`;
  await writeFile(join(folder, '.env'), `KAFKA_BROKERS=${nowhere}\nMLND_RETENTION=invalid\n`);
  const elsewhere = {
    KAFKA_BROKERS: nowhere,
    DATABASE_URL: `postgres://${nowhere}/real`,
    PGSSLMODE: 'require',
    MLND_DATA_DIR: 'real',
    MLND_MASTER_KEY: 'invalid',
  };

  const first = spawn(['demo'], elsewhere);
  await printed(first, /healthy.* 200 .* evt_\w+ +attempt 1 +signature verified/);
  const [, retried] = await printed(first, /flaky.* 200 .* (evt_\w+) +attempt 3/);
  expect(first.stdout).toMatch(new RegExp(`flaky.* 503 .* ${retried} +attempt 1`));
  await printed(first, /dead.* paused: 10 /);

  const [list, history, resume] = first.stdout.match(/curl .*/g);
  expect((await paste(history)).items[0]).toHaveProperty('attemptNumber');
  expect((await paste(list)).items).toHaveLength(3);
  expect(await paste(resume)).toMatchObject({ isActive: true });
  const inbound = (path) => paste(list.replace('/v1/webhooks', `/v1/inbound${path}`));
  const { data } = await inbound(`/${(await inbound('')).items[0].messageId}`);
  expect(await (await fetch(data.attachments[0].download_url)).text()).toContain('Teapot');
  expect(await first.stop()).toBe(0);
  expect((await readdir(folder)).sort()).toEqual(['.env', '.mlnd-demo']);

  const second = spawn(['demo'], elsewhere);
  await printed(second, /healthy.* 200 .* signature verified/);
  await printed(second, /dead.* 500 .* signature verified/);
  expect(second.stdout.match(/wh_\w+(?=\/)/g)).toEqual(first.stdout.match(/wh_\w+(?=\/)/g));
  expect(second.stdout).not.toContain('refused');
});
