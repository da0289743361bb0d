import { expect } from 'vitest';
import { it, referenceOf } from '../api/documented.js';
import { becomes, many, miss, recover, resumeAndRecover, withStatus } from './stories.js';

/** Gives the tenant a past that touches every table, and the ids that paths need, by the segment before them. */
async function pastOf({ mlnd, tenant, subscribe }) {
  const { webhook } = await subscribe([503, 404, 200], { pauseThreshold: 2 });
  const producer = await mlnd.tenant(undefined, { scope: 'events:publish' });
  const event = tenant.event();
  await producer.post('/v1/events', event);
  await becomes(tenant, webhook.path, { isActive: false });
  await becomes(tenant, await resumeAndRecover(tenant, webhook), { status: 'completed' });
  const { lastRecoveryId } = await tenant.read(webhook.path);
  await becomes(tenant, await recover(tenant, webhook), { status: 'completed' });

  await tenant.emit({
    type: 'inbound.received',
    product: 'inbound',
    data: { message_id: 'm', to: ['a@b.c'] },
  });
  await withStatus(tenant, webhook, 'delivered', 2);
  await tenant.post('/v1/inbound/m/replay', { webhookId: webhook.id });
  const [attempt] = await tenant.rows(webhook, 5);
  const retry = await tenant.post(`${webhook.path}/deliveries/${attempt.publicId}/retry`);
  await tenant.rows(webhook, 6);
  const [notification] = await tenant.list('/v1/notifications');
  await tenant.post(`/v1/notifications/${notification.id}/read`);
  await miss(mlnd, tenant, webhook, many(3));
  await withStatus(tenant, webhook, 'missed', 3);
  return {
    webhooks: webhook.id,
    deliveries: attempt.publicId,
    recoveries: lastRecoveryId,
    messages: event.data.message_id,
    inbound: 'm',
    commands: retry.body.commandId,
  };
}

it('answers every read route the same after a rebuild, and after the tables are dropped', async ({
  mlnd,
  tenant,
  subscribe,
}) => {
  const ids = await pastOf({ mlnd, tenant, subscribe });
  const { routes } = await referenceOf(mlnd);
  const paths = routes
    .filter(({ method, scopes }) => method === 'GET' && scopes.includes('webhooks:read'))
    .map(({ path }) => path.replaceAll(/([\w-]+)\/\{\w+\}/g, (_, kind) => `${kind}/${ids[kind]}`));
  paths.push(`/v1/webhooks/${ids.webhooks}/events?status=undelivered`);
  // Stats have a bucket for each stretch up to the present, so only those with an attempt can be compared.
  const timeless = ({ buckets, ...stats }) => ({
    ...stats,
    since: undefined,
    buckets: buckets.filter(({ delivered, retrying, failed }) => delivered + retrying + failed > 0),
  });
  const answers = () =>
    Promise.all(
      paths.map(async (path) => {
        const body = await tenant.read(path);
        return { path, body: path.endsWith('/stats') ? timeless(body) : body };
      }),
    );
  const before = await answers();

  expect(await mlnd.run(['rebuild'])).toMatchObject({ code: 0 });
  expect(await answers()).toEqual(before);
  await mlnd.sql('DROP SCHEMA mlnd CASCADE');
  await expect.poll(answers).toEqual(before);
});
