import {
  availableTypes,
  type EventType,
  INBOUND,
  keyOfEvent,
  payloadOf,
  readEvent,
  sampleEvent,
} from '@mlnd/domain';
import { publicIdFloorSql } from '@mlnd/read-model';
import { EVENT_BYTES } from '../../load/events.js';
import type { Mlnd } from './mlnd.js';

export const FILLED_SPAN_MS = 28 * 86_400_000;
/** How many events of each rare kind a history has, whatever its size. */
const RARE = 200;

/** What most of a history is, and what is rare in it: a type and how its attempts end. */
const MIXES = {
  healthy: { common: ['message.delivered', 'delivered'], rare: ['message.bounced', 'failed'] },
  failing: { common: ['message.deferred', 'failed'], rare: ['message.delivered', 'delivered'] },
} as const;
export type Mix = keyof typeof MIXES;

export interface Filling {
  tenantId: string;
  mix: Mix;
  count: number;
  end: number;
}

export const filledMailOf = (tenantId: string) => `${tenantId}-1`;

/** An SQL row of what all copies of a sample share. */
function modelOf(type: EventType, tenantId: string): string {
  const sample = sampleEvent(type, { id: 'model', tenantId });
  const padded = { ...sample, data: { ...sample.data, text: 'x'.repeat(EVENT_BYTES - 300) } };
  const reading = readEvent(Buffer.from(JSON.stringify(padded)), Date.now(), availableTypes([]));
  if (reading.kind !== 'event') throw new Error(`The sample of ${type} is not valid`);
  const { product, domain, recipients, mail } = reading.event;
  const json = (value: unknown) => (value ? `$$${JSON.stringify(value)}$$::jsonb` : 'NULL');
  const payload = `'\\x${payloadOf(reading.event).toString('hex')}'::bytea`;
  return `('${type}', '${product}', '${domain}', ${json(recipients)}, ${json(mail)}, ${payload})`;
}

/**
 * Gives a tenant's one webhook four weeks of history, as the projector would have written it. Spread evenly among the
 * common events are the rare ones, delivered mail, and events that were missed. A failure is a 410.
 * The webhook counts as resumed just now, so that any of them may have been missed.
 */
export async function fillHistory(mlnd: Mlnd, { tenantId, mix, count, end }: Filling): Promise<void> {
  const start = end - FILLED_SPAN_MS;
  const { common, rare } = MIXES[mix];
  const models = ([common[0], rare[0], INBOUND] as const).map((type) => modelOf(type, tenantId));
  const mailKey = keyOfEvent({ tenantId, type: INBOUND, id: '', messageId: filledMailOf(tenantId) });
  const minute = 'at - at % 60000';
  const checksum = `sum(('x' || left(id, 8))::bit(32)::bigint + at % 60000 + 1)`;
  await mlnd.sql(`
    UPDATE webhooks SET state = state || '{"createdAt":${start},"liveSince":${end}}' WHERE tenant_id = '${tenantId}';
    CREATE TEMP TABLE models (type, product, domain, recipients, mail, payload) AS VALUES ${models.join()};
    CREATE TEMP TABLE copies AS
      SELECT CASE n WHEN 1 THEN '${mailKey}' ELSE md5('${tenantId}' || n) END AS id, '${tenantId}-' || n AS message_id,
        ${start} + n * ${FILLED_SPAN_MS}::bigint / ${count} AS at,
        (SELECT id FROM webhooks WHERE tenant_id = '${tenantId}') AS webhook_id,
        CASE rarity WHEN 0 THEN '${rare[0]}' WHEN 1 THEN '${INBOUND}' ELSE '${common[0]}' END AS type,
        CASE rarity WHEN 0 THEN '${rare[1]}' WHEN 1 THEN 'delivered' WHEN 2 THEN NULL ELSE '${common[1]}' END AS outcome
      FROM generate_series(0, ${count - 1}) AS n, mod(n, ${Math.max(4, Math.floor(count / RARE))}) AS rarity;
    ANALYZE models, copies;

    INSERT INTO events (key, at, log_offset, log_partition, state_version, tenant_id, source_id, type, product, domain,
        domain_key, mail_domain, recipients, recipient_keys, mail, message_id, payload)
      SELECT id::uuid, at, 0, 0, CASE WHEN mail IS NULL THEN 1 END, '${tenantId}', id, type, product, domain,
        domain, CASE WHEN mail IS NOT NULL THEN domain END, recipients, recipients, mail, message_id, payload
      FROM copies JOIN models USING (type);
    INSERT INTO attempts (event_key, event_at, attempt_number, response_time_ms, status_code, webhook_id, public_id,
        event_id, event_type, message_id, trigger, ladder, outcome, excerpt)
      SELECT id::uuid, at, 1, 1, CASE outcome WHEN 'failed' THEN 410 ELSE 200 END, webhook_id,
        ${publicIdFloorSql('at')} || '000000', 'evt_' || id || right(webhook_id, 12), type, message_id,
        'event', '0.0', outcome, ''
      FROM copies WHERE outcome IS NOT NULL;
    INSERT INTO event_tallies (minute, checksum, tenant_id, kind, type, product, domain_key, recipient_keys)
      SELECT ${minute}, ${checksum}, '${tenantId}', type, type, product, domain, recipients
      FROM copies JOIN models USING (type) GROUP BY 1, type, product, domain, recipients ORDER BY 1;
    INSERT INTO attempt_tallies (minute, checksum, last_success_at, delivered, unusual_successes, retrying, failed,
        not_sent, webhook_id)
      SELECT ${minute}, ${checksum}, max(at) FILTER (WHERE outcome = 'delivered'),
        count(*) FILTER (WHERE outcome = 'delivered'), count(*) FILTER (WHERE type = '${INBOUND}'), 0,
        count(*) FILTER (WHERE outcome = 'failed'), 0, webhook_id
      FROM copies WHERE outcome IS NOT NULL GROUP BY 1, webhook_id ORDER BY 1`);
}
