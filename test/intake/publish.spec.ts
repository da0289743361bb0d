import { once } from 'node:events';
import { request } from 'node:http';
import { expect } from 'vitest';
import { heldToReference, refusalIn } from '../api/documented.js';
import { testsOn } from '../support/tests-on.js';

const MIB = 1024 * 1024;

const it = testsOn({ roles: ['api'], settings: { MLND_TENANT_RATE_LIMIT: '1' } }).extend({
  producer: async ({ mlnd }, use) =>
    use(
      await heldToReference(mlnd, await mlnd.tenant('', { tenant_id: undefined, scope: 'events:publish' })),
    ),
});

/** The tenant's records on the topic, as text. */
const writtenFor = async (mlnd, tenant) =>
  (await mlnd.kafka.read('events'))
    .map(({ value }) => value.toString())
    .filter((text) => text.includes(tenant.id));

const withData = (tenant, more) => tenant.event({ data: { message_id: 'm', state_version: 1, ...more } });

const ofSize = (tenant, bytes) => {
  const event = withData(tenant, { filler: '' });
  event.data.filler = 'x'.repeat(bytes - JSON.stringify(event).length);
  return event;
};

it.concurrent(
  "writes each event's bytes as they came, alone or in an array",
  async ({ mlnd, tenant, producer }) => {
    const awkward = () =>
      JSON.stringify(withData(tenant, { rest: 0 }), null, 1).replace(
        '"rest": 0',
        '"n":9007199254740993, "n" : 1.0,"s":"],[\\"\\u0000\\\\","سلام":[[{}],1e400]',
      );
    const [alone, first, second] = [awkward(), awkward(), awkward()];
    expect(await producer.post('/v1/events', alone)).toMatchObject({ status: 202, body: { accepted: 1 } });
    expect((await producer.post('/v1/events', `\ufeff [ ${first} ,\n${second}]\n`)).body).toEqual({
      accepted: 2,
    });
    expect((await producer.post('/v1/events', [])).body).toEqual({ accepted: 0 });
    expect((await writtenFor(mlnd, tenant)).sort()).toEqual([alone, first, second].sort());
  },
);

it.concurrent('takes 1,000 events, and 8 MiB with events of 1 MiB', async ({ mlnd, tenant, producer }) => {
  const many = Array.from({ length: 1000 }, () => tenant.event());
  const large = JSON.stringify(Array.from({ length: 7 }, () => ofSize(tenant, MIB))).padEnd(8 * MIB);
  expect((await producer.post('/v1/events', many)).body).toEqual({ accepted: 1000 });
  expect((await producer.post('/v1/events', large)).body).toEqual({ accepted: 7 });
  expect(await writtenFor(mlnd, tenant)).toHaveLength(1007);
});

it.concurrent(
  'names the index and field of a fault, and writes nothing',
  async ({ expect, mlnd, tenant, producer }) => {
    const good = tenant.event();
    const attachments = [{ id: 'a', storage_key: '../key' }];
    const escaping = {
      type: 'inbound.received',
      product: 'inbound',
      data: { message_id: 'm', to: ['a'], attachments },
    };
    for (const [body, field] of [
      [withData(tenant, { state_version: -1 }), 'data.state_version'],
      [tenant.event({ id: 'a\0' }), 'id'],
      [tenant.event({ id: '\ud800' }), 'id'],
      [tenant.event({ occurred_at: '2027-02-30T00:00:00Z' }), 'occurred_at'],
      [[good, good, tenant.event({ type: 'message.lost' })], '[2].type'],
      [[good, withData(tenant, { state_version: 1e300 })], '[1].data.state_version'],
      [[good, tenant.event(escaping)], '[1].data.attachments[0].storage_key'],
      [[good, withData(tenant, { deep: JSON.parse('['.repeat(100) + ']'.repeat(100)) })], '[1]'],
      [[good, ofSize(tenant, MIB + 1)], '[1]'],
      [[good, null], '[1]'],
      [[[good]], '[0]'],
      [Array(1001).fill(good), 'body'],
      ...[undefined, '', '"["', '[EVENT,]', '[EVENT', '[EVENT] x', 'EVENT\nEVENT'].map((text) => [
        text?.replaceAll('EVENT', JSON.stringify(good)),
        'body',
      ]),
    ]) {
      const answer = await producer.post('/v1/events', body);
      expect.soft(refusalIn(answer), answer.text).toEqual({ status: 400, field });
      expect.soft(answer.body.detail).toContain(`${field} `);
    }
    expect(await writtenFor(mlnd, tenant)).toEqual([]);
  },
);

it.concurrent('refuses more than 8 MiB before any of it has come', async ({ mlnd, producer }) => {
  const headers = { authorization: `Bearer ${producer.token}`, 'content-length': 8 * MIB + 1 };
  const post = request(`${mlnd.url}/v1/events`, { method: 'POST', headers }).on('error', () => {});
  post.setHeader('content-type', 'application/json').flushHeaders();
  const [{ statusCode }] = await once(post, 'response');
  post.destroy();
  expect(statusCode).toBe(413);
});

it.concurrent(
  'is not held to the request limit of a tenant that its token names',
  async ({ mlnd, tenant }) => {
    const producer = await mlnd.tenant('platform', { scope: 'events:publish' });
    const answers = await Promise.all(
      Array.from({ length: 200 }, () => producer.post('/v1/events', tenant.event())),
    );
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([202]));
    expect(await writtenFor(mlnd, tenant)).toHaveLength(200);
  },
);
