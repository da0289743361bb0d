import { it } from 'vitest';
import { install, type Installation, type InstallOptions } from './installation.js';
import { type Endpoint, type Receiver, type Reply, startReceiver } from './receiver.js';
import type { Tenant } from './tenant.js';

interface Fixtures {
  receiver: Receiver;
  mlnd: Installation;
  tenant: Tenant;
  /** Gives the tenant a webhook to a new endpoint, which answers with `replies` in turn; the last repeats. */
  subscribe: (
    replies?: Reply | Reply[],
    settings?: Record<string, unknown>,
  ) => Promise<{ endpoint: Endpoint; webhook: Awaited<ReturnType<Tenant['createWebhook']>> }>;
  logsOnFailure: void;
}

/**
 * An `it` whose tests share one installation and one receiver, since roles take seconds to start.
 * Each test gets a tenant of its own, so most can be `it.concurrent`.
 *
 *     const it = testsOn({ settings: { MLND_RETRY_SCHEDULE: '0s,1s' } });
 *     it.concurrent('delivers', async ({ tenant, subscribe }) => {
 *       const { webhook } = await subscribe([503, 200]);
 *       await tenant.emit();
 *       expect(await tenant.rows(webhook, 2)).toMatchObject([{ success: false }, { success: true }]);
 *     });
 */
export function testsOn(options: InstallOptions = {}) {
  const extended = it.extend<Fixtures>({
    receiver: [
      // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
      async ({}, use) => {
        const receiver = await startReceiver();
        await use(receiver);
        await receiver.close();
      },
      { scope: 'file' },
    ],
    mlnd: [
      async ({ receiver }, use) => {
        const mlnd = await install({ ...options, reaches: [receiver, ...(options.reaches ?? [])] });
        await use(mlnd);
        await mlnd.close();
      },
      { scope: 'file' },
    ],
    tenant: async ({ mlnd }, use) => use(await mlnd.tenant()),
    subscribe: ({ tenant, receiver }, use) =>
      use(async (replies = 200, settings = {}) => {
        const endpoint = receiver.endpoint(...[replies].flat());
        return { endpoint, webhook: await tenant.createWebhook({ url: endpoint.url, ...settings }) };
      }),
    logsOnFailure: [
      async ({ mlnd, onTestFailed }, use) => {
        onTestFailed(() => console.error(mlnd.report()));
        await use();
      },
      { auto: true },
    ],
  });
  // Asking for it here keeps the start out of the first tests' time.
  extended.beforeAll(({ mlnd: _started }) => {});
  return extended;
}
