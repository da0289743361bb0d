import { isoTime, timeOfPublicId } from '@mlnd/domain';
import { FILLED_SPAN_MS, filledMailOf, type Filling } from '../systems/mlnd/fill-history.js';
import type { Mlnd } from '../systems/mlnd/mlnd.js';

const WINDOW_EVENTS = 10_000;

const cursorOf = (key: unknown) => Buffer.from(JSON.stringify(key)).toString('base64url');

/**
 * Every read route, aimed at a filled history, by name. What names one row names one of the oldest. A list has items
 * unless its name says "absent".
 */
export async function pathsOf(
  mlnd: Mlnd,
  { tenantId, mix, count, end }: Filling,
): Promise<Record<string, string>> {
  const [{ webhook_id: webhookId, public_id: publicId = '', event_id: eventId, message_id: messageId } = {}] =
    await mlnd.sql(`SELECT * FROM attempts WHERE webhook_id = (SELECT id FROM webhooks WHERE tenant_id = '${tenantId}')
                    AND event_type <> 'inbound.received' ORDER BY public_id OFFSET ${Math.ceil(count / 200)} LIMIT 1`);
  const webhook = `/v1/webhooks/${webhookId}`;
  const [attempts, events] = [`${webhook}/deliveries`, `${webhook}/events`];
  const ago = (share: number) => isoTime(end - FILLED_SPAN_MS * Math.max(0, share));
  const period = `since=${ago(0.6)}&until=${ago(0.5)}`;
  if (mix === 'failing') {
    return {
      'failing: attempts, successful': `${attempts}?success=true`,
      'failing: attempts, rare status': `${attempts}?statusCode=200`,
      'failing: attempts, rare type': `${attempts}?eventType=message.delivered`,
      'failing: attempts, absent pair': `${attempts}?success=false&eventType=message.delivered`,
      'failing: attempts, failed, deep': `${attempts}?outcome=failed&cursor=${cursorOf(publicId)}`,
      'failing: events, rare type': `${events}?eventType=message.delivered`,
      'failing: events, delivered': `${events}?status=delivered`,
      'failing: events, absent status': `${events}?status=pending`,
      'failing: events, undelivered': `${events}?status=undelivered`,
      'failing: stats': `${webhook}/stats`,
    };
  }
  await mlnd.api.send('POST', `${webhook}/recover`, '{"until":"2000-01-01"}', await mlnd.tokenOf(tenantId));
  const [ids] =
    await mlnd.sql(`SELECT state->'recovery'->>'id' AS recovery, state->'recentCommandIds'->>0 AS command
                                FROM webhooks WHERE id = '${webhookId}'`);
  return {
    webhooks: '/v1/webhooks',
    webhook,
    attempts,
    'attempts, deep': `${attempts}?cursor=${cursorOf(publicId)}`,
    'attempts, successful': `${attempts}?success=true`,
    'attempts, unsuccessful': `${attempts}?success=false`,
    'attempts, absent outcome': `${attempts}?outcome=not_sent`,
    'attempts, rare type': `${attempts}?eventType=message.bounced`,
    'attempts, rare status': `${attempts}?statusCode=410`,
    'attempts, of an event': `${attempts}?eventId=${eventId}`,
    'attempts, of a message': `${attempts}?messageId=${messageId}`,
    'attempts, of a period': `${attempts}?${period}`,
    attempt: `${attempts}/${publicId}`,
    events,
    'events, deep': `${events}?cursor=${cursorOf([timeOfPublicId(publicId), '0'.repeat(32)])}`,
    'events, rare type': `${events}?eventType=message.bounced`,
    'events, of a period': `${events}?${period}`,
    'events, delivered': `${events}?status=delivered`,
    'events, absent status': `${events}?status=pending`,
    'events, failed': `${events}?status=failed`,
    'events, missed': `${events}?status=missed`,
    'events, undelivered': `${events}?status=undelivered`,
    'events, undelivered among 10,000': `${events}?status=undelivered&until=${ago(1 - WINDOW_EVENTS / count)}`,
    recovery: `${webhook}/recoveries/${ids?.recovery}`,
    command: `/v1/commands/${ids?.command}`,
    stats: `${webhook}/stats`,
    'stats, four weeks': `${webhook}/stats?since=${ago(1)}`,
    message: `/v1/messages/${messageId}`,
    inbound: '/v1/inbound',
    'inbound, absent domain': '/v1/inbound?domain=other.example',
    mail: `/v1/inbound/${filledMailOf(tenantId)}`,
    'notifications, absent': '/v1/notifications',
    catalogue: '/v1/event-types',
  };
}
