import openapiTS, { astToString } from 'openapi-typescript';
import { expect } from 'vitest';
import { referenceOf } from '../api/documented.js';
import { testsOn } from '../support/tests-on.js';

const it = testsOn({ roles: ['api'] });

const HEADING = '// Generated from /openapi.json by `npm run panel:types`.\n';

it("the panel's types are those of the API's reference; `npm run panel:types` renews them", async ({
  mlnd,
}) => {
  const { document, routes } = await referenceOf(mlnd);
  // Every error is a Problem, which the client throws. Listing them would triple the file.
  for (const { responses } of routes) {
    for (const status of Object.keys(responses)) if (Number(status) >= 400) delete responses[status];
  }

  const syntax = await openapiTS(document, { defaultNonNullable: false, silent: true });
  const types = astToString(syntax, { formatOptions: { removeComments: true } });
  await expect(HEADING + types).toMatchFileSnapshot('../../apps/panel/src/api/generated.ts');
});

it('serves one page at every view, uncached and under a strict policy', async ({ mlnd }) => {
  for (const path of [
    '/',
    '/webhooks/wh_1/attempts/a?outcome=failed',
    '/messages',
    '/event-types/message.sent',
  ]) {
    const answer = await fetch(mlnd.url + path);
    expect(await answer.text(), path).toContain('<div id="root">');
    expect(answer.headers.get('cache-control')).toMatch(/no-store|max-age=0/);
    expect(answer.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(answer.headers.get('content-security-policy')).not.toMatch(/unsafe|https?:|\*/);
  }
});

it('serves its assets compressed for those who ask, to be kept for a year', async ({ mlnd }) => {
  const [script] = /\/assets\/[\w-]+\.js/.exec(await (await fetch(mlnd.url)).text());
  const get = (encoding) => fetch(mlnd.url + script, { headers: { 'accept-encoding': encoding } });
  const [packed, plain] = await Promise.all([get('br, gzip'), get('identity')]);

  expect(Object.fromEntries(packed.headers)).toMatchObject({
    'content-type': expect.stringContaining('javascript'),
    'content-encoding': 'gzip',
    'cache-control': 'public, max-age=31536000, immutable',
    vary: expect.stringContaining('accept-encoding'),
  });
  expect(plain.headers.get('content-encoding')).toBeNull();
  expect(await packed.text()).toBe(await plain.text());
});

it.for(['/v1/nothing', '/metrics', '/assets/gone.js', '/assets/..%2F..%2Fapi%2Fmain.js'])(
  'leaves %s a 404 in problem JSON',
  async (path, { tenant }) => {
    const { headers, body } = await tenant.get(path);
    expect(body).toMatchObject({ status: 404 });
    expect(headers.get('content-type')).toContain('application/problem+json');
    expect(headers.get('cache-control')).toBe('no-store');
  },
);
