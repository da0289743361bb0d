import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { cacheFolder } from '../../apps/cli/src/local/kafka-jars.js';
import { running, spawnTethered } from '../../apps/cli/src/local/tether.js';
import { eventually } from './eventually.js';
import { freePort } from '../../apps/cli/src/local/ports.js';

const VERSION = '4.18';
const PREFIX = join(cacheFolder(), `seaweedfs-${VERSION}`);
const WEED = join(PREFIX, 'bin', 'weed');

const credentials = { accessKeyId: 'tester', secretAccessKey: 'a-secret-for-tests' };

const hasMicromamba = process.env.PATH.split(delimiter).some((bin) => existsSync(join(bin, 'micromamba')));

/** Whether SeaweedFS is here or can be fetched. Under `REQUIRE_S3` its tests fail rather than skip. */
export const canRunS3 = Boolean(process.env.REQUIRE_S3) || existsSync(WEED) || hasMicromamba;

async function fetchOnce() {
  if (existsSync(WEED)) return;
  const source = ['--override-channels', '--channel', 'conda-forge', `seaweedfs=${VERSION}`];
  await promisify(execFile)('micromamba', ['create', '--yes', '--quiet', '--prefix', PREFIX, ...source]);
}

/** A real S3 server on loopback, SeaweedFS, with one bucket that only `env`'s key may read. */
export async function startS3(bucket: string) {
  await fetchOnce();
  const folder = await mkdtemp(join(tmpdir(), 'mlnd-s3-'));
  const keys = { accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey };
  const identities = [{ name: 'tester', credentials: [keys], actions: ['Admin', 'Read', 'Write', 'List'] }];
  await writeFile(join(folder, 's3.json'), JSON.stringify({ identities }));

  const flags = {
    dir: folder,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 1024,
    // It takes volumes seven at a time, for itself and for each bucket, and by default has room for eight.
    'volume.max': 100,
    'filer.localSocket': join(folder, 'filer.sock'),
    s3: true,
    's3.config': join(folder, 's3.json'),
    's3.localSocket': join(folder, 's3.sock'),
    's3.port.iceberg': 0,
  };
  for (const part of ['master', 'volume', 'filer', 's3']) {
    flags[`${part}.port`] = await freePort();
    flags[`${part}.port.grpc`] = await freePort();
  }
  const command = [
    WEED,
    `-logdir=${folder}`,
    'server',
    ...Object.entries(flags).map((flag) => `-${flag.join('=')}`),
  ];
  // It reads settings from its environment and from files in HOME, so it gets none of ours.
  const options = { cwd: folder, env: { HOME: folder, TMPDIR: folder }, output: 'ignore' } as const;
  const server = running(spawnTethered(command, options), 'SIGKILL');

  const port = flags['s3.port'];
  const region = 'us-east-1';
  const client = new S3Client({ endpoint: `http://127.0.0.1:${port}`, region, credentials });
  await eventually(() => client.send(new CreateBucketCommand({ Bucket: bucket })), 120_000);

  return {
    port,
    /** With a static key and no metadata service, the SDK asks nothing of any other host. */
    env: {
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_REGION: region,
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_ENDPOINT_URL: `http://127.0.0.1:${port}`,
    },
    put: (Key: string, Body: string | Buffer) =>
      client.send(new PutObjectCommand({ Bucket: bucket, Key, Body })),
    async close() {
      client.destroy();
      await server.stop();
      await rm(folder, { recursive: true });
    },
  };
}
