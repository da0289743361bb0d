import { describe, expect } from 'vitest';
import { mail } from '../inbound/mail.js';
import { eventually } from '../support/eventually.js';
import { it } from './documented.js';

const BOUNCE = { bounce_type: 'hard', smtp_response: '550 no such user' };

const state = (id, status, version, data = {}) => ({
  id,
  type: `message.${status}`,
  data: { message_id: 'm', state_version: version, ...data },
});

/** The message, once it has this many events. */
const messageWith = (tenant, count, id = 'm') =>
  eventually(async () => {
    const message = await tenant.read(`/v1/messages/${encodeURIComponent(id)}`);
    expect(message.events).toHaveLength(count);
    return message;
  });

describe.concurrent('a message', () => {
  it('reads bounced when bounced v3 arrives before delivered v2', async ({ tenant }) => {
    await tenant.emit({ ...state('a', 'bounced', 3, BOUNCE), occurred_at: '2027-01-02T13:30:00+03:30' });
    await messageWith(tenant, 1);
    await tenant.emitTogether(mail({ message_id: 'm' }), state('b', 'delivered', 2));
    expect(await messageWith(tenant, 2)).toMatchObject({
      messageId: 'm',
      status: 'bounced',
      stateVersion: 3,
      hasMoreEvents: false,
      events: [
        { id: 'a', stateVersion: 3, occurredAt: '2027-01-02T10:00:00.000Z', data: BOUNCE, deliveries: [] },
        { id: 'b', stateVersion: 2, type: 'message.delivered' },
      ],
    });
  });

  it('gives a tie to the greater id, up to the greatest version', async ({ tenant }) => {
    const top = Number.MAX_SAFE_INTEGER;
    await tenant.emitTogether(
      state('B', 'failed', top),
      state('a', 'outcome_unknown', top),
      state('Z', 'deferred', top),
      state('z', 'delivered', 0),
    );
    expect(await messageWith(tenant, 4)).toMatchObject({ status: 'outcome_unknown', stateVersion: top });
  });

  it('has the latest attempt of each webhook that still exists', async ({ tenant, subscribe }) => {
    const [flaky, dead, deleted] = [await subscribe([503, 200]), await subscribe(404), await subscribe()];
    await subscribe(200, { eventTypes: ['message.bounced'] });
    await tenant.emit(state('a', 'delivered', 1));
    const latest = async ({ webhook }, count) => ({
      webhookId: webhook.id,
      ...(await tenant.rows(webhook, count)).at(-1),
    });
    const expected = [await latest(flaky, 2), await latest(dead, 1)];
    await latest(deleted, 1);
    await tenant.delete(deleted.webhook.path);

    const [{ deliveries }] = (await messageWith(tenant, 1)).events;
    expect(new Set(deliveries)).toEqual(new Set(expected));
  });

  it('shows its 100 highest events, with the digits of the small ones', async ({ mlnd, tenant }) => {
    const events = Array.from({ length: 120 }, (_, index) =>
      JSON.stringify(tenant.event(state(`e${index}`, 'deferred', index, { uid: 'DIGITS' }))),
    );
    const large = tenant.event(state('large', 'delivered', 500, { note: 'é'.repeat(400_000) }));
    const records = events.map((event) => event.replace('"DIGITS"', '9007199254740993'));
    await mlnd.kafka.publish([...records, large], { partition: 0 });

    await eventually(async () => expect((await messageWith(tenant, 100)).status).toBe('delivered'));
    const { body, text } = await tenant.get('/v1/messages/m');
    expect([body.hasMoreEvents, body.events[0].data, body.events[99].id]).toEqual([true, null, 'e21']);
    expect(text).toContain('"uid":9007199254740993');
  });

  it('may, like a mail, have any characters in its id', async ({ tenant }) => {
    const ids = ['<a/b.c@d.example>', '100%', '%2F%25', '../x', 'a/replay', 'a?b#c;d e+', '🎉'.repeat(200)];
    await tenant.emitTogether(
      ...ids.flatMap((message_id) => [mail({ message_id }), state(message_id, 'failed', 1, { message_id })]),
    );
    for (const id of ids) {
      expect((await messageWith(tenant, 1, id)).messageId).toBe(id);
      expect((await tenant.read(`/v1/inbound/${encodeURIComponent(id)}`)).messageId).toBe(id);
    }
  });
});
