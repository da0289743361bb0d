import { describe, expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { gate, hang, retryAfter } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';

const it = testsOn();

describe.concurrent('with the default settings', () => {
  it.for([
    [1, 0],
    [2, 1],
    [3, 5],
    [4, 15],
    [5, 60],
  ])('attempt %i is followed by a wait of %i minutes', async ([number, minutes], { tenant, subscribe }) => {
    const { webhook } = await subscribe([...Array(number - 1).fill(retryAfter(0)), 503]);
    await tenant.emit();
    const row = (await tenant.rows(webhook, number))[number - 1];

    expect(row).toMatchObject({ attemptNumber: number, outcome: 'retrying' });
    expect(Date.parse(row.nextAttemptAt) - Date.parse(row.createdAt)).toBe(minutes * 60_000);
  });

  it('attempt 6 is the last, whatever Retry-After asks', async ({ tenant, subscribe }) => {
    const { webhook } = await subscribe(retryAfter(0));
    await tenant.emit();
    const rows = await tenant.rows(webhook, 6);
    expect(rows.at(-1)).toMatchObject({ attemptNumber: 6, outcome: 'failed', nextAttemptAt: null });
  });

  it('an endpoint has 15 s to answer, and a time-out is retried', async ({ tenant, subscribe }) => {
    const { webhook } = await subscribe([hang, 200]);
    await tenant.emit();
    expect(await tenant.rows(webhook, 2)).toMatchObject([
      { statusCode: null, outcome: 'retrying', errorMessage: expect.stringMatching(/^Timed out after 15 s/) },
      { success: true },
    ]);
  });
});

describe('a waiting retry', () => {
  it('survives a restart of the dispatcher, and is neither early nor repeated', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe([retryAfter(4), 200]);
    await tenant.emit();
    await endpoint.received();
    const [stopped] = mlnd.running('dispatcher');
    await mlnd.restart('dispatcher');
    const rows = await tenant.rows(webhook, 2);

    expect(await stopped.exited).toBe(0);
    expect(rows).toMatchObject([{ attemptNumber: 1 }, { attemptNumber: 2, success: true }]);
    expect(endpoint.requests).toHaveLength(2);
    expect(endpoint.requests[1].at).toBeGreaterThanOrEqual(Date.parse(rows[0].nextAttemptAt));
  });

  it('has its destination checked again, and ends there if that is now refused', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const held = gate();
    const { endpoint, webhook } = await subscribe(held);
    await tenant.emit();
    await endpoint.received();
    const [stopping] = mlnd.running('dispatcher');
    const restarted = mlnd.restart('dispatcher', { MLND_EGRESS_ALLOW: undefined });
    await eventually(async () =>
      expect((await stopping.readyz()).problems).toContain('dispatcher: stopping'),
    );
    held.release(retryAfter(1));
    await restarted;

    expect(await tenant.rows(webhook, 2)).toMatchObject([
      { statusCode: 503 },
      { statusCode: null, outcome: 'failed', errorMessage: expect.stringMatching(/private/) },
    ]);
    expect(endpoint.requests).toHaveLength(1);
  });
});
