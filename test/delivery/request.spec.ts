import { SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { codeIn } from '../operations/manual.js';
import { eventually } from '../support/eventually.js';
import { testsOn } from '../support/tests-on.js';

const it = testsOn();

const DATA = '{"message_id":"m","state_version":1,"n":9007199254740993,"f":1.0,"b":1,"10":2,"2":3}';
const SPREAD = '{\n  "message_id" : "m",\r\n\t"state_version": 1, "a": 1, "a": [ ]\n}';

describe.concurrent('the request', () => {
  it('is a POST of the envelope with our headers, signed over its time and raw body', async ({
    tenant,
    subscribe,
  }) => {
    const { endpoint, webhook } = await subscribe();
    const event = await tenant.emit({
      domain: 'Mail.ACME.example.',
      occurred_at: '2027-01-02T13:30:00.1239+03:30',
    });
    const [request] = await endpoint.received();

    expect(request.method).toBe('POST');
    expect(request.json).toEqual({
      event_id: expect.stringMatching(/^evt_\w+$/),
      event_type: 'message.delivered',
      schema_version: 1,
      occurred_at: '2027-01-02T10:00:00.123Z',
      product: 'transactional',
      domain: 'mail.acme.example',
      data: event.data,
    });
    expect(request.headers).toMatchObject({
      'content-length': `${request.body.length}`,
      'content-type': 'application/json',
      'user-agent': `MailLand-Webhooks/${manifest.version}`,
      'x-mlnd-event-id': request.json.event_id,
      'x-mlnd-event-type': 'message.delivered',
      'x-mlnd-webhook-id': webhook.id,
      'x-mlnd-attempt': '1',
      'x-mlnd-signature': expect.stringMatching(/^t=\d{10},v1=[0-9a-f]{64}$/),
    });
    const documented = codeIn('receiving.md', 'http').match(/^[\w-]+(?=: )/gm);
    expect(request.rawHeaders).toEqual(expect.arrayContaining([...documented]));
    expect(request.isSignedWith(webhook.secret)).toBe(true);
  });

  it("has the record's timestamp for an occurred_at that Go left at zero", async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { endpoint } = await subscribe();
    const [{ logAppendTime }] = await mlnd.kafka.publish(
      tenant.event({ occurred_at: '0001-01-01T00:00:00Z' }),
    );
    const [{ json }] = await endpoint.received();
    expect(json.occurred_at).toBe(new Date(Number(logAppendTime)).toISOString());
  });

  it.for([
    ['first', DATA, '{"data":DATA,REST}'],
    ['last', DATA, '{REST,"data":DATA}'],
    ['spread over lines', SPREAD, '{\n"data"\n:\nDATA\n,\nREST\n}\n'],
    ['named inside other fields', DATA, '{"a":"\\"data\\":{}","data":DATA,"z":{"data":{}},REST}'],
  ])(
    'holds the very bytes of data when that is %s',
    async ([, data, layout], { mlnd, tenant, subscribe }) => {
      const { endpoint } = await subscribe();
      const rest = JSON.stringify(tenant.event({ data: undefined })).slice(1, -1);
      await mlnd.kafka.publish(layout.replace('DATA', data).replace('REST', rest));
      const [{ body }] = await endpoint.received();
      expect(body.toString().split('"data":')).toEqual([expect.any(String), `${data}}`]);
    },
  );

  it.for(['سلام 😀', 'a\0b'])(
    'is counted, signed and stored in bytes for the subject %j',
    async (subject, { tenant, subscribe }) => {
      const { endpoint, webhook } = await subscribe();
      const data = { message_id: 'نامه', to: ['kim@mail.acme.example'], subject };
      await tenant.emit({ type: 'inbound.received', product: 'inbound', data });
      const [request] = await endpoint.received();

      expect(request.json.data).toEqual({ ...data, idempotency_key: 'نامه' });
      expect(request.headers['content-length']).toBe(`${request.body.length}`);
      expect(request.isSignedWith(webhook.secret)).toBe(true);
      const [row] = await tenant.rows(webhook, 1);
      expect(row).toMatchObject({ success: true, messageId: 'نامه' });
      await eventually(async () =>
        expect((await tenant.read(`${webhook.path}/deliveries/${row.publicId}`)).payload).toBe(
          request.body.toString(),
        ),
      );
    },
  );

  it('has one event_id for each event and webhook, however often it is published', async ({
    tenant,
    subscribe,
  }) => {
    const hooks = await Promise.all([subscribe(), subscribe()]);
    await tenant.emitTogether({ id: 'one' }, { id: 'one' }, { id: 'two' });
    const requests = await Promise.all(hooks.map(({ endpoint }) => endpoint.received(3)));

    const countIds = (some) => new Set(some.map(({ json }) => json.event_id)).size;
    expect([...requests, requests.flat()].map(countIds)).toEqual([2, 2, 4]);
    expect(requests[0][0].isSignedWith(hooks[1].webhook.secret)).toBe(false);
  });

  it('has one event_id for a mail, under whatever id it is published', async ({ tenant, subscribe }) => {
    const { endpoint } = await subscribe();
    const mail = {
      type: 'inbound.received',
      product: 'inbound',
      data: { message_id: 'i', to: ['a@b.example'] },
    };
    await tenant.emitTogether(mail, mail);
    const [first, second] = await endpoint.received(2);
    expect(second.json.event_id).toBe(first.json.event_id);
  });

  it('reaches a host name, with its query and percent-escapes as given', async ({ tenant, receiver }) => {
    const endpoint = receiver.at('/a%20b%2Fc');
    const host = `localhost:${receiver.port}`;
    await tenant.createWebhook({ url: `https://${host}/a%20b%2Fc?key=x%26y&empty=` });
    await tenant.emit();
    expect(await endpoint.received()).toMatchObject([
      { url: '/a%20b%2Fc?key=x%26y&empty=', headers: { host } },
    ]);
  });

  it("carries the tenant's headers, which merge by name and read back as names", async ({
    tenant,
    subscribe,
  }) => {
    const headers = { Authorization: 'Bearer one', 'X-Kept': 'kept', 'X-Gone': 'gone' };
    const { endpoint, webhook } = await subscribe(200, { headers });
    await tenant.emit();
    await endpoint.received();
    const changed = await tenant.patch(webhook.path, {
      headers: { authorization: 'Bearer two', 'x-gone': null },
    });
    await tenant.emit();
    const [before, after] = await endpoint.received(2);

    expect(before.headers).toMatchObject({ authorization: 'Bearer one', 'x-kept': 'kept', 'x-gone': 'gone' });
    expect(after.headers).toMatchObject({ authorization: 'Bearer two', 'x-kept': 'kept' });
    expect(after.headers).not.toHaveProperty('x-gone');
    expect(changed.body.headerNames.map((name) => name.toLowerCase()).sort()).toEqual([
      'authorization',
      'x-kept',
    ]);
  });
});

describe.concurrent('its row of history', () => {
  it('says what was sent and what came of it', async ({ tenant, subscribe }) => {
    const { endpoint, webhook } = await subscribe();
    const event = await tenant.emit();
    const [row] = await tenant.rows(webhook, 1);

    expect(row).toMatchObject({
      publicId: expect.stringMatching(/^[0-9a-z]{15}$/),
      eventId: endpoint.requests[0].json.event_id,
      eventType: 'message.delivered',
      messageId: event.data.message_id,
      statusCode: 200,
      responseTimeMs: expect.any(Number),
      success: true,
      errorMessage: null,
      createdAt: new Date(row.createdAt).toISOString(),
      attemptNumber: 1,
      outcome: 'delivered',
      nextAttemptAt: null,
      trigger: 'event',
    });
    expect(Date.parse(row.createdAt)).toBeGreaterThanOrEqual(endpoint.requests[0].at);
  });

  it("is closed to no token, an expired, unsigned or forged one, and another tenant's", async ({
    mlnd,
    tenant,
    subscribe,
  }) => {
    const { webhook } = await subscribe();
    const claims = {
      tenant_id: tenant.id,
      scope: 'webhooks:read',
      exp: Math.floor(Date.now() / 1000) + 3600,
    };
    const tokens = [
      undefined,
      await mlnd.token({ ...claims, exp: claims.exp - 7200 }),
      new UnsecuredJWT(claims).encode(),
      await new SignJWT(claims).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.alloc(32)),
      await mlnd.token({ ...claims, tenant_id: 'someone-else' }),
      await mlnd.token(claims),
    ];
    const answers = await Promise.all(
      tokens.map((token) =>
        fetch(`${mlnd.url}${webhook.path}/deliveries`, {
          headers: token && { authorization: `Bearer ${token}` },
        }),
      ),
    );
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 401, 404, 200]);
  });
});
