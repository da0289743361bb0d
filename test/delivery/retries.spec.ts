import { STATUS_CODES } from 'node:http';
import { describe, expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { gate, retryAfter } from '../support/receiver.js';
import { testsOn } from '../support/tests-on.js';

// No wait, one spent in memory, one hop, several hops, and one hop with a remainder.
const WAITS_MS = [0, 200, 1000, 2000, 1300];
const it = testsOn({ settings: { MLND_RETRY_SCHEDULE: WAITS_MS.map((ms) => `${ms}ms`).join() } });

const waitOf = (row) => row.nextAttemptAt && Date.parse(row.nextAttemptAt) - Date.parse(row.createdAt);
const stepsOf = (rows) => rows.map((row) => `${row.attemptNumber} ${row.trigger} ${row.outcome}`);
const LADDER = [...[1, 2, 3, 4, 5].map((number) => `${number} event retrying`), '6 event failed'];

describe.concurrent('a ladder', () => {
  it('sends one event_id five times for four 503s, each freshly signed and never early', async ({
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe([503, 503, 503, 503, 200]);
    await tenant.emit();
    const rows = await tenant.rows(webhook, 5);

    expect(stepsOf(rows)).toEqual([...LADDER.slice(0, 4), '5 event delivered']);
    expect(rows.map(waitOf)).toEqual([...WAITS_MS.slice(0, 4), null]);
    expect(endpoint.requests.map(({ headers }) => headers['x-mlnd-attempt'])).toEqual([
      '1',
      '2',
      '3',
      '4',
      '5',
    ]);
    for (const [index, request] of endpoint.requests.entries()) {
      const dueAt = index === 0 ? 0 : Date.parse(rows[index - 1].nextAttemptAt);
      const [, signedAt] = /t=(\d+)/.exec(request.headers['x-mlnd-signature']);
      expect(request.body).toEqual(endpoint.requests[0].body);
      expect(request.headers['x-mlnd-event-id']).toBe(rows[0].eventId);
      expect(request.isSignedWith(webhook.secret)).toBe(true);
      expect(request.at).toBeGreaterThanOrEqual(dueAt);
      expect(Number(signedAt)).toBeGreaterThanOrEqual(Math.floor(dueAt / 1000));
    }
  });

  it('has six attempts in all, and a manual retry is row 7 with nothing after it', async ({
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe(503);
    await tenant.emit();
    const [first] = await tenant.rows(webhook, 6);
    expect((await tenant.post(`${webhook.path}/deliveries/${first.publicId}/retry`)).status).toBe(202);
    const rows = await tenant.rows(webhook, 7);

    expect(stepsOf(rows)).toEqual([...LADDER, '7 manual failed']);
    expect(rows.map(waitOf)).toEqual([...WAITS_MS, null, null]);
    expect(endpoint.requests.map(({ body }) => body)).toEqual(Array(7).fill(endpoint.requests[0].body));
    await eventually(async () =>
      expect(await tenant.read(webhook.path)).toMatchObject({ consecutiveFailures: 7, isActive: true }),
    );
  });

  it('goes on beside a manual retry, which starts none of its own', async ({ tenant, subscribe }) => {
    const held = gate();
    const { endpoint, webhook } = await subscribe([503, held, 503]);
    await tenant.emit();
    const [[first]] = await Promise.all([tenant.rows(webhook, 1), endpoint.received(2)]);
    await tenant.post(`${webhook.path}/deliveries/${first.publicId}/retry`);
    await endpoint.received(3);
    held.release(503);
    await tenant.rows(webhook, 7);

    expect(stepsOf(await tenant.history(webhook)).sort()).toEqual([...LADDER, '2 manual failed'].sort());
  });

  it('takes an event of the largest accepted size through the tiers whole', async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe([503, 503, 503, 503, 503, 200]);
    const event = tenant.event({ data: { message_id: 'm', state_version: 1, fill: '' } });
    event.data.fill = ''.padEnd(1024 * 1024 - JSON.stringify(event).length, '0123456789');
    await mlnd.kafka.publish(event);

    expect(stepsOf(await tenant.rows(webhook, 6)).at(-1)).toBe('6 event delivered');
    const isWhole = (request) =>
      request.json.data.fill === event.data.fill && request.isSignedWith(webhook.secret);
    expect(endpoint.requests.map(isWhole)).toEqual(Array(6).fill(true));
  });
});

describe.concurrent('an answer', () => {
  it.for([200, 201, 202, 204, 299])(
    'of %i is delivered in one request',
    async (statusCode, { tenant, subscribe }) => {
      const { endpoint, webhook } = await subscribe({ status: statusCode, body: '{"error":"no"}' });
      await tenant.emit();
      expect(await tenant.rows(webhook, 1)).toMatchObject([
        { statusCode, outcome: 'delivered', nextAttemptAt: null },
      ]);
      expect(endpoint.requests).toHaveLength(1);
    },
  );

  it.for([408, 429, 500, 502, 503, 504])('of %i is retried', async (statusCode, { tenant, subscribe }) => {
    const { webhook } = await subscribe([statusCode, 200]);
    await tenant.emit();
    expect(await tenant.rows(webhook, 2)).toMatchObject([
      { statusCode, success: false, outcome: 'retrying', errorMessage: STATUS_CODES[statusCode] },
      { success: true, attemptNumber: 2 },
    ]);
  });

  it.for([303, 400, 401, 403, 404, 410, 501, 522])(
    'of %i is final, whatever its headers ask',
    async (statusCode, { tenant, subscribe }) => {
      const { endpoint, webhook } = await subscribe({
        status: statusCode,
        headers: { 'retry-after': '0', location: '?next' },
      });
      await tenant.emit();
      expect(await tenant.rows(webhook, 1)).toMatchObject([
        { statusCode, outcome: 'failed', nextAttemptAt: null },
      ]);
      expect(endpoint.requests).toHaveLength(1);
    },
  );
});

describe.concurrent('Retry-After', () => {
  it('replaces the next wait alone, with a longer or a shorter one', async ({ tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe([retryAfter(2, 429), 503, retryAfter(0), 200]);
    await tenant.emit();
    expect((await tenant.rows(webhook, 4)).map(waitOf)).toEqual([2000, 200, 0, null]);
    expect(endpoint.requests[1].at - endpoint.requests[0].at).toBeGreaterThanOrEqual(2000);
  });

  it('may be a date, before which nothing is sent', async ({ tenant, subscribe }) => {
    const dateAfter = ({ at }) => new Date(at + 3000).toUTCString();
    const { endpoint } = await subscribe([(request) => retryAfter(dateAfter(request)), 200]);
    await tenant.emit();
    const [first, second] = await endpoint.received(2);
    expect(second.at).toBeGreaterThanOrEqual(Date.parse(dateAfter(first)));
  });

  it('is ignored if invalid, 0 if past, and at most 24 hours', async ({ tenant, subscribe }) => {
    const asked = [retryAfter('1.5'), retryAfter('Sun, 06 Nov 1994 08:49:37 GMT'), retryAfter(999_999_999)];
    const { webhook } = await subscribe([503, ...asked]);
    await tenant.emit();
    expect((await tenant.rows(webhook, 4)).map(waitOf)).toEqual([0, 200, 0, 86_400_000]);
  });
});
