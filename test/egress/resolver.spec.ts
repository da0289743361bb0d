import { openSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CachingResolver } from '@mlnd/runtime';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { nameServerThat } from './name-server.js';

vi.mock('node:fs', { spy: true });

const [V4, V6] = ['8.8.8.8', '2606:4700::1'];
const both = (family) => ({ addresses: [family === 4 ? V4 : V6] });

async function resolverWhoseServer(reply, hostsFile = devNull) {
  const { servers, queries } = await nameServerThat(reply);
  const resolver = new CachingResolver({ servers, hostsFile });
  return { resolve: (name = 'hooks.example') => resolver.resolve(name), queries };
}

/** Moves the clock that the caches read. */
function advance(ms) {
  const later = performance.now() + ms;
  const clock = vi.spyOn(performance, 'now').mockReturnValue(later);
  onTestFinished(() => clock.mockRestore());
}

it('asks once for all who want a name at once, and again only when its TTL is over', async () => {
  const { resolve, queries } = await resolverWhoseServer((family) => ({ ...both(family), ttl: 30 }));
  const answers = await Promise.all([resolve(), resolve(), resolve()]);
  advance(20_000);
  expect(new Set([...answers, await resolve()]).size).toBe(1);
  expect(queries.filter((query) => query.endsWith(' 4'))).toHaveLength(1);
  advance(11_000);
  expect(await resolve()).not.toBe(answers[0]);
});

it('lets the families take turns', async () => {
  const v4First = (family) =>
    family === 4 ? sleep(200, { addresses: [V4, '8.8.4.4'] }) : { addresses: [V6, '2606::2', '2606::3'] };
  const { resolve } = await resolverWhoseServer(v4First);
  expect(await resolve()).toEqual([V4, V6, '8.8.4.4', '2606::2', '2606::3']);
});

describe.each([
  [6, V4],
  [4, V6],
])('when IPv%i', (broken, address) => {
  it.each([{ addresses: [] }, 'NXDOMAIN', 'SERVFAIL', 'silence'])(
    'meets %j, the other serves',
    async (reply) => {
      const { resolve } = await resolverWhoseServer((family) => (family === broken ? reply : both(family)));
      expect(await resolve()).toEqual([address]);
    },
  );
});

it.each([
  ['NXDOMAIN', 'ENOTFOUND'],
  [{ addresses: [] }, 'ENOTFOUND'],
  ['SERVFAIL', 'EAI_AGAIN'],
])('reports %j as %s, and does not remember it', async (failure, code) => {
  let reply = () => failure;
  const { resolve } = await resolverWhoseServer((family) => reply(family));
  await expect(resolve()).rejects.toMatchObject({ code });
  reply = both;
  expect(await resolve()).toContain(V4);
});

it('resolves a name while a hundred others hang', async () => {
  const { resolve } = await resolverWhoseServer((family, name) =>
    name.startsWith('dead') ? 'silence' : both(family),
  );
  const hanging = Array.from({ length: 100 }, (_, n) =>
    resolve(`dead${n}.example`).catch(() => 'failed first'),
  );
  expect(await Promise.race([...hanging, resolve()])).toContain(V4);
});

it('answers from the hosts file without a query, and sees it change', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'mlnd-hosts-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, 'hosts');
  await writeFile(
    path,
    '# 10.0.0.9 hooks.example\r\n10.0.0.1\tother Hooks.Example # a note\r\n::1 hooks.example',
  );
  const { resolve, queries } = await resolverWhoseServer(both, path);

  expect(await resolve()).toEqual(['10.0.0.1', '::1']);
  await writeFile(path, '10.0.0.2 hooks.example');
  advance(6000);
  expect(await resolve()).toEqual(['10.0.0.2']);
  expect(queries).toEqual([]);
});

it('reports a lack of file descriptors as that, not as a fault of DNS', async () => {
  const { resolve } = await resolverWhoseServer(both);
  vi.mocked(openSync).mockImplementationOnce(() => {
    throw Object.assign(new Error('too many open files'), { code: 'EMFILE' });
  });
  await expect(resolve()).rejects.toMatchObject({ code: 'EMFILE' });
});
