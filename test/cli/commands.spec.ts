import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeJwt, jwtVerify } from 'jose';
import { describe, expect, it } from 'vitest';
import { workplace } from './workplace.js';

const MLND_JWT_SECRET = 'a secret of thirty-two characters';

/** Makes any import of Nest, kafkajs or TypeORM fail. */
async function withoutHeavyLibraries(folder) {
  await writeFile(
    join(folder, 'hooks.mjs'),
    `export const resolve = (name, context, next) =>
       /^(@nestjs|kafkajs|typeorm)/.test(name) ? Promise.reject(new Error('Loaded ' + name)) : next(name, context);`,
  );
  await writeFile(
    join(folder, 'register.mjs'),
    `import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);`,
  );
  return { NODE_OPTIONS: '--import ./register.mjs', MLND_JWT_SECRET };
}

describe('mlnd', () => {
  it('shows an example in the help of every command', async () => {
    const { run } = await workplace();
    const listed = (await run(['--help'])).stdout.match(/(?<=^ {2})(?!help)[a-z][a-z-]+/gm);
    expect(listed).toEqual(expect.arrayContaining(['demo', 'up', 'dispatcher', 'emit']));
    for (const name of listed) {
      expect((await run([name, '--help'])).stdout).toMatch(new RegExp(`^ {2}\\$ .*mlnd ${name}`, 'm'));
    }
  });

  it('loads neither Nest nor Kafka for --help and token', async () => {
    const { folder, run } = await workplace();
    const env = await withoutHeavyLibraries(folder);
    expect((await run(['--help'], env)).code).toBe(0);
    expect((await run(['token', '--tenant', 'acme'], env)).code).toBe(0);
    expect((await run(['migrate'], env)).stderr).toContain('Loaded');
  });

  it('reads settings from .env, below those of the environment', async () => {
    const { folder, run } = await workplace();
    await writeFile(
      join(folder, '.env'),
      `\uFEFFMLND_JWT_ISSUER=file\r\nMLND_JWT_AUDIENCE=file\r\n \n  # Keys\nstray\nMLND_JWT_SECRET="${MLND_JWT_SECRET}"\r\n`,
    );
    const { stdout } = await run(['token', '--tenant', 'acme'], { MLND_JWT_AUDIENCE: 'shell' });
    const { payload } = await jwtVerify(stdout.trim(), Buffer.from(MLND_JWT_SECRET));
    expect(payload).toMatchObject({ iss: 'file', aud: 'shell' });
  });

  it.each([
    [['token'], {}, '--tenant is required'],
    [['token', '--tenant', 'acme'], {}, 'MLND_JWT_SECRET is not set'],
    [['token', '--tenant', 'acme', '--ttl', '60'], {}, '--ttl must be a duration'],
    [['token', '--scope', 'webhooks:admin'], {}, '--scope must be'],
    [['migrate', '--missing-offsets', 'yesterday'], {}, '--missing-offsets must be'],
    [['emit'], {}, 'Give either a file'],
    [['emit', 'absent.jsonl'], {}, 'Cannot read absent.jsonl'],
    [
      ['emit', '--sample', 'message.lost', '--tenant', 'acme'],
      {},
      '--sample must be one of message.delivered',
    ],
    [['emit', '--sample', 'message.failed', '--tenant', 'acme'], {}, 'KAFKA_BROKERS is not set'],
    [['rebuild'], {}, 'is not set'],
    [['dispatcher'], {}, 'is not set'],
    [['up'], { PORT: 'eighty' }, 'PORT: must be a whole number'],
    [['up'], { MLND_DATA_DIR: '/dev/null/data' }, 'Cannot use the data folder /dev/null/data'],
  ])('explains in one line what is wrong with %j %j', async (args, settings, cause) => {
    const { code, stdout, stderr } = await (await workplace()).run(args, settings);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toMatch(/^mlnd: .*\n$/);
    expect(stderr).toContain(cause);
  });
});

describe('mlnd token', () => {
  async function claimsOf(...args) {
    const { stdout } = await (await workplace()).run(['token', ...args], { MLND_JWT_SECRET });
    expect(stdout).toMatch(/^[\w.-]+\n$/);
    return decodeJwt(stdout.trim());
  }

  it("prints a tenant's token with both scopes, good for an hour", async () => {
    const before = Date.now() / 1000;
    const { exp, ...claims } = await claimsOf('--tenant', 'acme');
    expect(claims).toEqual({ tenant_id: 'acme', scope: 'webhooks:read webhooks:write' });
    expect(exp - 3600).toBeGreaterThanOrEqual(before);
    expect(exp - 3600).toBeLessThanOrEqual(Date.now() / 1000 + 1);
  });

  it("needs no tenant for a producer's token", async () => {
    expect(await claimsOf('--scope', 'events:publish')).toEqual({
      scope: 'events:publish',
      exp: expect.any(Number),
    });
  });
});
