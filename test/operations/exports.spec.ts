import { execFile } from 'node:child_process';
import { cp, mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { availableTypes, bodyOf, payloadOf, readEvent, sampleEvent, sign } from '@mlnd/domain';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { problemWith } from '../../exports/producer.js';
import { verify } from '../../exports/receiver.js';
import { workplace } from '../cli/workplace.js';
import { codeIn, projectFile } from './manual.js';

const ROOT = join(import.meta.dirname, '../..');
const sample = sampleEvent('message.delivered', { id: '1', tenantId: 'acme' });

afterEach(() => vi.useRealTimers());

describe("the manual's request", () => {
  const [head, body] = codeIn('receiving.md', 'http').split('\n\n');
  const [, header, time] = /^X-MLND-Signature: (t=(\d+),.*)$/m.exec(head);
  const secrets = projectFile('docs/receiving.md').match(/whsec_\w+/g);
  const [secret] = secrets;

  it('is what would be sent, byte for byte', () => {
    const { event_id: eventId, occurred_at, data } = JSON.parse(body);
    const record = Buffer.from(JSON.stringify({ ...sample, occurred_at, data }));
    expect(bodyOf(eventId, payloadOf(readEvent(record, 0, availableTypes([])).event)).toString()).toBe(body);
    expect(sign(secret, body, time * 1000)).toBe(header);
    expect(head).toContain(`Content-Length: ${Buffer.byteLength(body)}\n`);
    expect(secrets).toEqual([secret, secret]);
  });

  it.for([
    ['the package', async () => verify],
    [
      'the manual',
      async () => {
        const file = join((await workplace()).folder, 'verify.mjs');
        await writeFile(file, codeIn('receiving.md', 'js'));
        return (await import(file)).verify;
      },
    ],
  ])('passes the verifier of %s, unless it is altered or five minutes old', async ([, load]) => {
    const verifies = await load();
    vi.setSystemTime(time * 1000 + 300_000);
    expect(verifies(Buffer.from(body), header, secret)).toBe(true);
    expect(verifies(`${body}\n`, header, secret)).toBe(false);
    expect(verifies(body, undefined, secret)).toBe(false);
    vi.setSystemTime(time * 1000 + 301_000);
    expect(verifies(body, header, secret)).toBe(false);
  });

  it('is not verified with an empty secret or a parsed body', () => {
    expect(() => verify(body, sign('', body, Date.now()), '')).toThrow('secret');
    expect(() => verify(JSON.parse(body), header, secret)).toThrow('raw body');
  });
});

it('tells a producer why an event would be rejected', () => {
  expect(problemWith(sample)).toBeUndefined();
  expect(problemWith({ ...sample, data: {} })).toBe('data.message_id is required');
  expect(problemWith(undefined)).toBe('event is empty');
});

it('packs all of the build and the monitoring files, and no source', async () => {
  // A copy without scripts, since packing may otherwise build again under the other tests.
  const { folder } = await workplace();
  await writeFile(
    join(folder, 'package.json'),
    JSON.stringify({ ...JSON.parse(projectFile('package.json')), scripts: {} }),
  );
  for (const name of ['dist', 'monitoring', 'exports', '.gitignore'])
    await cp(join(ROOT, name), join(folder, name), { recursive: true });
  const wanted = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)))
    .filter((path) => !path.startsWith('exports/'));

  const { stdout } = await promisify(execFile)('npm', ['pack', '--dry-run', '--json'], { cwd: folder });
  const [{ files }] = Object.values(JSON.parse(stdout));
  expect(new Set(files.map(({ path }) => path))).toEqual(new Set(wanted));
});

describe('in a project that depends on the package', () => {
  async function runNode(files, ...args) {
    const { folder } = await workplace();
    await mkdir(join(folder, 'node_modules'));
    await symlink(ROOT, join(folder, 'node_modules/mailland-webhooks'));
    for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
    const ran = promisify(execFile)(process.execPath, args, { cwd: folder });
    return (await ran.catch((error) => ({ stdout: error.stdout + error.message }))).stdout;
  }

  it.for([
    ['receiver', /^(node:crypto\n)+$/],
    ['producer', /^((node:\w+|zod)\n)+$/],
  ])('the %s export loads no more than %s', async ([name, loaded]) => {
    const files = {
      'hooks.mjs': `import { writeSync } from 'node:fs';
        export const resolve = (name, context, next) => {
          if (!/^(\\.|mailland)/.test(name)) writeSync(1, name + '\\n');
          return next(name, context);
        };`,
      'main.mjs': `import { register } from 'node:module';
        register('./hooks.mjs', import.meta.url);
        await import('mailland-webhooks/${name}');`,
    };
    expect(await runNode(files, 'main.mjs')).toMatch(loaded);
  });

  it("an event's type decides its data", async () => {
    const source = `
      import type { InputEvent } from 'mailland-webhooks/producer';
      import type { WebhookEvent } from 'mailland-webhooks/receiver';
      declare const event: WebhookEvent;
      if (event.event_type === 'message.bounced') event.data.bounce_type.trim();
      if (event.event_type === 'inbound.received') event.data.attachments?.[0]?.download_url.trim();
      // @ts-expect-error
      if (event.event_type === 'message.failed') event.data.bounce_type.trim();
      const rest = { id: '1', tenant_id: 'acme', product: 'marketing', domain: 'acme.example' } as const;
      const data = { message_id: 't_1', state_version: 1, more: true };
      const valid: InputEvent = { ...rest, type: 'message.failed', data };
      // @ts-expect-error
      const invalid: InputEvent = { ...rest, type: 'message.bounced', data };`;
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--lib', 'es2023'];
    expect(await runNode({ 'main.mts': source }, tsc, ...options, 'main.mts')).toBe('');
  });
});
