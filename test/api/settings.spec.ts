import { expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { heldToReference } from './documented.js';
import { testsOn } from '../support/tests-on.js';

const it = testsOn({ roles: ['api'], settings: { MLND_TENANT_RATE_LIMIT: '2' } });

it.concurrent.for(['MLND_JWT_SECRET', 'MLND_MASTER_KEY'])(
  'does not start without %s',
  async (name, { mlnd }) => {
    const { code, stderr } = await mlnd.run(['api'], { [name]: undefined });
    expect(code).toBe(1);
    expect(stderr).toMatch(new RegExp(`^mlnd: .*${name}.*\n$`));
  },
);

it.concurrent('says in one line that its port is taken', async ({ mlnd }) => {
  expect((await mlnd.run(['api'])).stderr).toMatch(/^mlnd: Port \d+ .* set PORT to a free one\n$/);
});

it.concurrent(
  'holds each tenant to MLND_TENANT_RATE_LIMIT, apart from the others',
  async ({ mlnd, tenant }) => {
    await heldToReference(mlnd, tenant);
    const answers = await Promise.all(Array.from({ length: 60 }, () => tenant.get('/v1/webhooks')));
    expect(answers.filter(({ status }) => status === 200).length).toBeGreaterThanOrEqual(4);
    expect(answers.find(({ status }) => status === 429).headers.get('retry-after')).toBe('1');
    expect((await (await mlnd.tenant()).get('/v1/webhooks')).status).toBe(200);
    await eventually(async () => expect((await tenant.get('/v1/webhooks')).status).toBe(200));
  },
);
