import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'vitest';
import { heldToReference } from '../api/documented.js';
import { testsOn } from '../support/tests-on.js';

const it = testsOn({ settings: { MLND_ENABLE_EVENT_TYPES: 'suppression.*,account.*' } });

const NOT_AVAILABLE = ['message.sent', 'message.opened', 'message.clicked'];

function faultsOf(schema, value) {
  const ajv = new Ajv2020({ validateFormats: false });
  ajv.validate(schema, value);
  return ajv.errors;
}

it('has examples that pass their own schemas and no other', async ({ mlnd, tenant }) => {
  const items = await (await heldToReference(mlnd, tenant)).list('/v1/event-types');
  expect(items).toHaveLength(15);
  for (const [index, { type, schema, example, inputSchema, inputExample }] of items.entries()) {
    expect(faultsOf(schema, example), type).toBeNull();
    expect(faultsOf(inputSchema, inputExample), type).toBeNull();
    expect(faultsOf(schema, items.at(index - 1).example), type).not.toBeNull();
    expect(faultsOf(inputSchema, { ...inputExample, tenant_id: '' }), type).not.toBeNull();
  }
});

it('delivers each available type as its schema says, and no other', async ({ mlnd, tenant, subscribe }) => {
  const { endpoint, webhook } = await subscribe();
  const producer = await mlnd.tenant(undefined, { tenant_id: undefined, scope: 'events:publish' });
  const items = await producer.list('/v1/event-types');
  const available = items.filter((item) => item.available).map(({ type }) => type);
  expect(items.map(({ type }) => type).filter((type) => !available.includes(type))).toEqual(NOT_AVAILABLE);

  // Those that are not available go first, in the same batch, so they would have arrived with the rest.
  const events = items
    .toSorted((one, other) => one.available - other.available)
    .map(({ type, inputExample }) => ({ ...inputExample, id: type, tenant_id: tenant.id }));
  expect((await producer.post('/v1/events', events)).body).toEqual({ accepted: items.length });

  await tenant.rows(webhook, available.length);
  expect(new Set(endpoint.requests.map(({ json }) => json.event_type))).toEqual(new Set(available));
  for (const { json } of endpoint.requests) {
    const { schema, example } = items.find(({ type }) => type === json.event_type);
    expect(faultsOf(schema, json), json.event_type).toBeNull();
    expect(json).toEqual({ ...example, event_id: json.event_id, occurred_at: json.occurred_at });
  }
});

it("has schemas that take a Go producer's mail, its delivery and its replay", async ({
  tenant,
  subscribe,
}) => {
  const { endpoint, webhook } = await subscribe();
  const { schema, inputSchema } = (await tenant.list('/v1/event-types')).find(
    ({ type }) => type === 'inbound.received',
  );
  const attachments = [{ id: 'a', filename: null, size: 0, storage_key: 'a', checksum: 'x' }];
  const event = await tenant.emit({
    type: 'inbound.received',
    product: '',
    occurred_at: '0001-01-01T00:00:00Z',
    schema_version: 0,
    data: { message_id: 'go', to: ['a@b.example'], from: null, idempotency_key: null, attachments },
  });
  await tenant.rows(webhook, 1);
  await tenant.post('/v1/inbound/go/replay', { webhookId: webhook.id });

  expect(faultsOf(inputSchema, event)).toBeNull();
  for (const { json } of await endpoint.received(2)) expect(faultsOf(schema, json)).toBeNull();
});

it('does not hold an event without a product or domain to those filters', async ({ tenant, subscribe }) => {
  const filters = { products: ['marketing'], domainScope: 'selected', domains: ['other.example'] };
  const { endpoint, webhook } = await subscribe([503, 200], { eventTypes: ['account.*'], ...filters });
  await tenant.emit({ type: 'account.suspended', product: undefined, domain: undefined, data: {} });
  expect(await tenant.rows(webhook, 2)).toMatchObject([{ outcome: 'retrying' }, { outcome: 'delivered' }]);
  expect(endpoint.requests[1].isSignedWith(webhook.secret)).toBe(true);
});

it('lists suppression and account events as not available without their setting', async ({
  mlnd,
  tenant,
}) => {
  const { env } = await mlnd.start('api', { MLND_ENABLE_EVENT_TYPES: undefined });
  const headers = { authorization: `Bearer ${tenant.token}` };
  const { items } = await (await fetch(`http://127.0.0.1:${env.PORT}/v1/event-types`, { headers })).json();
  expect(items.filter(({ available }) => !available).map(({ type }) => type)).toEqual([
    ...NOT_AVAILABLE,
    'suppression.added',
    'suppression.removed',
    'account.suspended',
    'account.reactivated',
  ]);
});
