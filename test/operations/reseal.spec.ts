import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { testsOn } from '../support/tests-on.js';

const it = testsOn();

it('rotates the master key, a waiting command included, and then needs the old one no more', async ({
  mlnd,
  tenant,
  receiver,
  subscribe,
}) => {
  const newKey = randomBytes(32).toString('base64');
  const bothKeys = { MLND_MASTER_KEY: `${newKey},${mlnd.env.MLND_MASTER_KEY}` };
  const headers = { Authorization: 'Basic a2lt' };
  const { webhook, endpoint } = await subscribe(200, { headers });
  await tenant.delete((await subscribe()).webhook.path);

  expect(await mlnd.run(['reseal'], bothKeys)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^mlnd: Keep every key: .* dispatcher's first master key has id .*\n$/),
  });

  await mlnd.running('dispatcher')[0].stop();
  const late = receiver.endpoint();
  const waiting = await tenant.post('/v1/webhooks', { url: late.url, headers });
  expect(waiting.status).toBe(202);
  const readers = async () =>
    (await mlnd.kafka.administer((admin) => admin.listGroups())).groups.filter(({ groupId }) =>
      groupId.startsWith(`${mlnd.env.MLND_TOPIC_PREFIX}mlnd-reader-`),
    );
  const before = (await readers()).map(({ groupId }) => groupId);
  const resealing = mlnd.run(['reseal'], bothKeys);
  await eventually(async () =>
    expect((await readers()).some(({ groupId }) => !before.includes(groupId))).toBe(true),
  );
  await mlnd.start('dispatcher', bothKeys);

  expect(await resealing).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Resealed 2 webhooks\.[^]* the others can go at \d{4}-/),
  });
  expect((await mlnd.run(['reseal'], bothKeys)).stdout).toMatch(/^Resealed 0 webhooks/);
  expect(await tenant.read(webhook.path)).toMatchObject({
    updatedAt: webhook.updatedAt,
    headerNames: ['Authorization'],
  });
  expect(await mlnd.sql('SELECT state FROM mlnd.webhooks WHERE id = $1', [webhook.id])).toMatchObject([
    { state: { secret: '', settings: { headers: [{ value: '' }] } } },
  ]);

  await mlnd.restart('dispatcher', { MLND_MASTER_KEY: newKey });
  await tenant.emit();
  for (const [each, secret] of [
    [endpoint, webhook.secret],
    [late, waiting.body.secret],
  ]) {
    const [request] = await each.received();
    expect(request.isSignedWith(secret)).toBe(true);
    expect(request.headers.authorization).toBe(headers.Authorization);
  }
}, 240_000);
