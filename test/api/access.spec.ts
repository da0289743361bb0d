import { expect } from 'vitest';
import { mail } from '../inbound/mail.js';
import { atLeast, eventually } from '../support/eventually.js';
import { Tenant } from '../support/tenant.js';
import { heldToReference, it, referenceOf } from './documented.js';

const SCOPES = ['webhooks:read', 'webhooks:write', 'events:publish'];

/** Gives the tenant one of each thing that a path can name, keyed by the path's segment before it. */
async function belongingsOf(tenant, receiver) {
  const webhook = await tenant.createWebhook({ url: receiver.endpoint(404).url, pauseThreshold: 1 });
  await tenant.emit();
  const [attempt] = await tenant.rows(webhook, 1);
  const [notification] = await atLeast(1, 'notifications', () => tenant.list('/v1/notifications'));
  const resumed = await tenant.post(`${webhook.path}/resume`, { recover: true });
  const retry = await tenant.post(`${webhook.path}/deliveries/${attempt.publicId}/retry`);
  await tenant.emit(mail());
  const [inbound] = await atLeast(1, 'mails', () => tenant.list('/v1/inbound'));
  await eventually(() => tenant.read(`/v1/messages/${attempt.messageId}`));
  return {
    inbound: inbound.messageId,
    messages: attempt.messageId,
    webhooks: webhook.id,
    deliveries: attempt.publicId,
    recoveries: resumed.body.recoveryId,
    notifications: notification.id,
    commands: retry.body.commandId,
  };
}

/** Routes that delete come last, and of those a thing's after its parts'. */
const lateness = ({ method, path }) => (method === 'DELETE' ? 1 / path.length : 0);

/** Every route that takes a token, aimed at the tenant's own things. */
async function callsOf(mlnd, tenant, receiver) {
  const ids = await belongingsOf(tenant, receiver);
  const { routes } = await referenceOf(mlnd);
  return routes
    .filter(({ scopes }) => scopes.length > 0)
    .sort((a, b) => lateness(a) - lateness(b))
    .map(({ method, path, scopes, requestBody }) => {
      const url = path.replaceAll(/([\w-]+)\/\{\w+\}/g, (_, kind) => {
        if (!ids[kind]) throw new Error(`${path} is new: give belongingsOf one of "${kind}"`);
        return `${kind}/${ids[kind]}`;
      });
      const body = path.endsWith('/replay') ? { webhookId: ids.webhooks } : requestBody && {};
      const as = (caller) => caller.request(method, url, body);
      return { name: `${method} ${path}`, method, scopes, namesAThing: url !== path, as, ids };
    });
}

it.concurrent('leaves only the probes and signed links open to anyone', async ({ mlnd }) => {
  const { routes } = await referenceOf(mlnd);
  const open = routes.filter(({ scopes }) => scopes.length === 0).map(({ path }) => path);
  const statuses = await Promise.all(open.map(async (path) => [path, (await fetch(mlnd.url + path)).status]));
  expect(Object.fromEntries(statuses)).toEqual({
    '/healthz': 200,
    '/readyz': 200,
    '/v1/attachments/{link}': 403,
  });
});

it.concurrent('lets no route but a GET through on the read scope', async ({ mlnd }) => {
  const { routes } = await referenceOf(mlnd);
  const readable = routes.filter(({ scopes }) => scopes.includes('webhooks:read'));
  expect(new Set(readable.map(({ method }) => method))).toEqual(new Set(['GET']));
});

it.concurrent('opens each route to its scopes and to no other', async ({ mlnd, tenant, receiver }) => {
  const forged = await heldToReference(mlnd, new Tenant(mlnd, tenant.id, `${tenant.token}x`));
  const holders = await Promise.all(
    ['', ...SCOPES].map(async (scope) => ({
      scope,
      caller: await heldToReference(mlnd, await mlnd.tenant(tenant.id, { scope })),
    })),
  );

  for (const call of await callsOf(mlnd, tenant, receiver)) {
    expect((await call.as(forged)).status, call.name).toBe(401);
    for (const { scope, caller } of holders) {
      const { status } = await call.as(caller);
      const verdict = [401, 403, 404].includes(status) || status >= 500 ? status : 'let in';
      expect(verdict, `${call.name} with "${scope}"`).toBe(call.scopes.includes(scope) ? 'let in' : 403);
    }
  }
});

it.concurrent("shows and changes nothing of another tenant's", async ({ mlnd, tenant, receiver }) => {
  const stranger = await heldToReference(mlnd, await mlnd.tenant(undefined, { scope: SCOPES }));
  const calls = await callsOf(mlnd, tenant, receiver);

  for (const call of calls.filter(({ namesAThing }) => namesAThing)) {
    expect((await call.as(stranger)).status, call.name).toBe(404);
  }
  for (const call of calls.filter(({ namesAThing }) => !namesAThing)) {
    const { text } = await call.as(stranger);
    expect(
      Object.values(call.ids).filter((id) => text.includes(id)),
      call.name,
    ).toEqual([]);
  }
  const commands = await mlnd.kafka.read('commands');
  expect(commands.filter(({ head }) => head.tenantId === stranger.id)).toEqual([]);
});

it.concurrent("does not find one webhook's attempt under another", async ({ mlnd, tenant, receiver }) => {
  const { deliveries } = await belongingsOf(tenant, receiver);
  const stranger = await mlnd.tenant();
  const own = await stranger.createWebhook({ url: receiver.endpoint().url });
  expect((await stranger.get(`${own.path}/deliveries/${deliveries}`)).status).toBe(404);
  expect((await stranger.post(`${own.path}/deliveries/${deliveries}/retry`)).status).toBe(404);
});

it.concurrent('serves its reference, with every file of the page on its own origin', async ({ mlnd }) => {
  const page = await (await fetch(`${mlnd.url}/docs`)).text();
  const files = [...page.matchAll(/(?:src|href)=["']([^"']+)/g)].map(([, link]) => new URL(link, mlnd.url));
  expect(files.length).toBeGreaterThan(2);
  for (const file of files) {
    expect(file.origin).toBe(mlnd.url);
    expect((await fetch(file)).status, file.href).toBe(200);
  }
});
