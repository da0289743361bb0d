import kafkajs from 'kafkajs';
import { describe, expect } from 'vitest';
import { atLeast } from '../support/eventually.js';
import { produceWithJava } from '../support/java-producer.js';
import { testsOn } from '../support/tests-on.js';

const it = testsOn({ settings: { MLND_ENABLE_EVENT_TYPES: 'suppression.*' } });

const MIB = 1024 * 1024;
const NO_PRODUCT = { product: undefined, domain: undefined };
const named = (message_id, fields = {}) => ({ data: { message_id, state_version: 1 }, ...fields });
const mail = (message_id, to = 'kim@mail.acme.example') => ({
  type: 'inbound.received',
  product: undefined,
  data: { message_id, to: [to] },
});
const namesOf = (requests) => requests.map(({ json }) => json.data.message_id).sort();

/** The ids of what was routed to a webhook. Unlike its arrivals, these are complete once the last has come. */
async function routedTo(mlnd, webhook) {
  const heads = (await mlnd.kafka.read('deliveries')).map(({ head }) => head);
  return heads.filter(({ webhookId }) => webhookId === webhook.id).map(({ messageId }) => messageId);
}

describe.concurrent('an event', () => {
  it('reaches its webhook and the history, from mlnd emit to a token of mlnd token', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe();
    const [{ stdout }] = await Promise.all([
      mlnd.run(['token', '--tenant', tenant.id]),
      mlnd.run(['emit', '--sample', 'message.bounced', '--tenant', tenant.id]),
    ]);
    const [{ json }] = await endpoint.received();
    await tenant.rows(webhook, 1);

    const authorization = `Bearer ${stdout.trim()}`;
    const { body } = await tenant.request('GET', `${webhook.path}/deliveries`, undefined, { authorization });
    expect(body).toMatchObject({
      items: [{ eventId: json.event_id, success: true }],
      nextCursor: null,
      hasMore: false,
    });
  });

  it('is sent for each of the eight available types', async ({ tenant, subscribe }) => {
    const { endpoint } = await subscribe();
    const states = ['delivered', 'deferred', 'bounced', 'failed', 'complained', 'outcome_unknown', 'retried'];
    const data = {
      message_id: 'm',
      state_version: 3,
      bounce_type: 'hard',
      smtp_response: '550 no such user',
    };
    const events = await tenant.emitTogether(
      ...states.map((state) => ({ type: `message.${state}`, data })),
      mail('i'),
    );

    const bodies = (await endpoint.received(8)).map(({ json }) => json);
    for (const { type, data } of events) {
      expect(bodies.find((body) => body.event_type === type)).toMatchObject({ schema_version: 1, data });
    }
  });

  it('of a type that is not available is neither sent nor an error', async ({ mlnd, tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe();
    const listed = ['message.sent', 'message.opened', 'message.clicked'].map((type) => named(type, { type }));
    await tenant.emitTogether(...listed, { type: 'account.suspended', ...NO_PRODUCT }, named('last'));
    await endpoint.received();

    expect(await routedTo(mlnd, webhook)).toEqual(['last']);
    expect((await mlnd.kafka.read('events.dead')).filter(({ value }) => value.includes(tenant.id))).toEqual(
      [],
    );
  });

  it('of an enabled family follows the same rules, past product and domain filters', async ({
    tenant,
    subscribe,
  }) => {
    const filters = { products: ['marketing'], domainScope: 'selected', domains: ['other.example'] };
    const { endpoint, webhook } = await subscribe([503, 200], filters);
    await tenant.emit({ type: 'suppression.added', ...NO_PRODUCT, data: { recipient: 'kim@example.org' } });

    const rows = await tenant.rows(webhook, 2);
    expect(rows).toMatchObject([{ outcome: 'retrying' }, { outcome: 'delivered', messageId: null }]);
    expect(endpoint.requests[1].isSignedWith(webhook.secret)).toBe(true);
  });

  it("goes only to its own tenant's webhooks, and only where every filter matches", async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe(200, {
      eventTypes: ['message.delivered', 'inbound.received'],
      products: ['transactional', 'inbound'],
      domainScope: 'selected',
      domains: ['Bücher.example', 'mail.acme.example'],
      inboundRoutes: ['ticket+*@mail.acme.example'],
    });
    await tenant.emitTogether(
      named('other tenant', { tenant_id: 'someone-else' }),
      named('other type', { type: 'message.failed' }),
      named('other product', { product: 'marketing' }),
      named('other domain', { domain: 'acme.example' }),
      mail('other route'),
      named('punycode', { domain: 'XN--BCHER-KVA.example.' }),
      mail('ticket', 'Ticket+7@mail.acme.example'),
    );

    expect(namesOf(await endpoint.received(2))).toEqual(['punycode', 'ticket']);
    expect(await routedTo(mlnd, webhook)).toEqual(['punycode', 'ticket']);
  });

  it('flows on past broken records, whose dead letters name the cause', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint } = await subscribe();
    const [first, last] = ['first', 'last'].map((name) => tenant.event(named(name)));
    const cutOff = JSON.stringify(first).slice(0, 60);
    const noTenant = JSON.stringify(tenant.event({ tenant_id: undefined }));
    const huge = 'x'.repeat(3 * MIB);
    const [{ baseOffset }] = await mlnd.kafka.publish([first, cutOff, noTenant, null, huge, last], {
      partition: 1,
    });

    expect(namesOf(await endpoint.received(2))).toEqual(['first', 'last']);
    const dead = await atLeast(4, 'dead letters', () => mlnd.kafka.read('events.dead'));
    dead.sort((a, b) => a.head.origin.offset - b.head.origin.offset);
    expect(dead.map(({ head }) => head)).toMatchObject(
      [/not valid JSON/, /^tenant_id is required/, /empty/, /1 MiB/].map((reason, index) => ({
        reason: expect.stringMatching(reason),
        origin: { partition: 1, offset: Number(baseOffset) + 1 + index },
      })),
    );
    expect(dead.slice(0, 3).map(({ payload }) => payload.toString())).toEqual([cutOff, noTenant, '']);
    expect(dead[3].payload.length).toBe(2 * MIB);
  });

  it("is read in each of Java's codecs, unless its transaction aborted", async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe();
    const codecs = ['gzip', 'lz4', 'snappy', 'zstd'];
    const producers = codecs.map((by) => [
      by,
      { 'compression.type': by, 'transactional.id': `${tenant.id}-${by}` },
    ]);
    const topic = `${mlnd.env.MLND_TOPIC_PREFIX}events`;
    const send = (by, name) => ({
      by,
      topic,
      partition: 0,
      value: JSON.stringify(tenant.event(named(name))),
    });
    await produceWithJava(mlnd.env.KAFKA_BROKERS, Object.fromEntries(producers), [
      ...codecs.map((by) => send(by, 'aborted')),
      ...codecs.toReversed().map((by) => ({ by, end: 'abort' })),
      ...codecs.flatMap((by) => [send(by, by), { by, end: 'commit' }]),
    ]);

    expect(namesOf(await endpoint.received(4))).toEqual(codecs);
    expect(await routedTo(mlnd, webhook)).toEqual(codecs);
  });
});

it('flows on past a small batch that unpacks to over 64 MiB, whose dead letter names its offsets', async ({
  mlnd,
  tenant,
  subscribe,
}) => {
  const { endpoint, webhook } = await subscribe();
  const batch = Array(65).fill(Buffer.alloc(MIB));
  const [{ baseOffset }] = await mlnd.kafka.publish(batch, { partition: 0 }, kafkajs.CompressionTypes.GZIP);
  await tenant.emitTogether(named('next'));

  expect(namesOf(await endpoint.received())).toEqual(['next']);
  await expect.poll(() => tenant.list(`${webhook.path}/events`)).toMatchObject([{ status: 'delivered' }]);
  const reasons = (await mlnd.kafka.read('events.dead')).map(({ head }) => head.reason);
  expect(reasons.filter((reason) => reason.startsWith('batch'))).toEqual([
    expect.stringContaining(`offsets ${baseOffset} to ${Number(baseOffset) + 64} unpacks to over 64 MiB`),
  ]);
});

it.for([1, 2])(
  'delivers an event published the moment that create answers, for each of 200 tenants on %i dispatchers',
  async (dispatchers, { mlnd, receiver }) => {
    if (dispatchers === 2) await mlnd.start('dispatcher');
    const endpoint = receiver.endpoint();
    const created = [];
    const client = async () => {
      for (let turn = 0; turn < 10; turn++) {
        const tenant = await mlnd.tenant();
        const webhook = await tenant.createWebhook({ url: endpoint.url });
        await tenant.emit();
        created.push(webhook.id);
      }
    };
    await Promise.all(Array.from({ length: 20 }, client));

    const reached = (await endpoint.received(200)).map(({ headers }) => headers['x-mlnd-webhook-id']);
    expect(new Set(reached)).toEqual(new Set(created));
  },
);
