import { allowListSchema } from '@mlnd/domain';
import { expect, it } from 'vitest';
import { DestinationGuard } from './destination-guard.js';

const ZONE = {
  'public.example': async () => ['8.8.8.8'],
  'mixed.example': async () => ['10.0.0.1', '8.8.8.8'],
  'inner.example': async () => ['10.0.0.1'],
  'allowed.example': async () => ['127.0.0.1'],
  'new.example': () => Promise.reject(new Error('ENOTFOUND')),
  'silent.example': () => new Promise(() => {}),
};

const guard = new DestinationGuard(allowListSchema.parse(['127.0.0.1:8443']), {
  resolve: (name) => ZONE[name](),
});

it.each(['public.example', 'mixed.example', 'allowed.example:8443', '8.8.8.8'])('accepts %s', async (host) =>
  expect(await guard.refusalOf(`https://${host}/h`)).toBeUndefined(),
);

it.each(['new.example', 'silent.example'])(
  'accepts %s, which does not resolve yet, on 443 only',
  async (host) => {
    const refusals = await Promise.all(
      [443, 8443].map((port) => guard.refusalOf(`https://${host}:${port}/h`)),
    );
    expect(refusals).toEqual([undefined, 'must use port 443']);
  },
);

it.each([
  ['http://public.example/', 'must use https'],
  ['https://public.example:8443/', 'must use port 443'],
  ['https://inner.example/', 'must point to a public address'],
  ['https://allowed.example/', 'must point to a public address'],
  ['https://kim:pass@public.example/', '`headers`'],
])('refuses %s with "%s"', async (url, words) => expect(await guard.refusalOf(url)).toContain(words));
