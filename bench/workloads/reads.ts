import { setTimeout as sleep } from 'node:timers/promises';
import { isoTime, timeOfPublicId } from '@mlnd/domain';
import { type Figure, latencyFigures, percentile } from '../measure/figures.js';
import { FILLED_SPAN_MS, fillHistory } from '../systems/mlnd/fill-history.js';
import type { Mlnd } from '../systems/mlnd/mlnd.js';
import type { Trial } from '../trial.js';
import { after } from '../until.js';
import type { Workload } from './workload.js';

const SIZES = { small: 20_000, large: 2_000_000 };
/** Keeps each tenant under its 100 requests a second. */
const PAUSE_MS = 10;
const WINDOW_EVENTS = 10_000;
const CREATES = 90;

const cursorOf = (key: unknown) => Buffer.from(JSON.stringify(key)).toString('base64url');

async function timeOf(request: () => Promise<void>): Promise<number> {
  const startedAt = performance.now();
  await request();
  return performance.now() - startedAt;
}

/** Every read route, aimed at a filled history. What names one row names one of the oldest. */
async function pathsOf(
  mlnd: Mlnd,
  tenantId: string,
  count: number,
  end: number,
): Promise<Record<string, string>> {
  const [{ webhook_id: webhookId, public_id: publicId = '', event_id: eventId, message_id: messageId } = {}] =
    await mlnd.sql(`SELECT * FROM attempts WHERE webhook_id = (SELECT id FROM webhooks WHERE tenant_id = '${tenantId}')
                    AND event_type = 'message.delivered' ORDER BY public_id OFFSET ${Math.floor(count / 200)} LIMIT 1`);
  const [mail] = await mlnd.sql(
    `SELECT message_id FROM events WHERE tenant_id = '${tenantId}' AND type = 'inbound.received' LIMIT 1`,
  );
  const webhook = `/v1/webhooks/${webhookId}`;
  const [attempts, events] = [`${webhook}/deliveries`, `${webhook}/events`];
  const ago = (share: number) => isoTime(end - FILLED_SPAN_MS * Math.min(1, share));
  const period = `since=${ago(0.6)}&until=${ago(0.5)}`;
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
    'events, pending': `${events}?status=pending`,
    'events, undelivered': `${events}?status=undelivered`,
    'events, undelivered among 10,000': `${events}?status=undelivered&since=${ago(WINDOW_EVENTS / count)}`,
    stats: `${webhook}/stats`,
    'stats, four weeks': `${webhook}/stats?since=${ago(1)}`,
    message: `/v1/messages/${messageId}`,
    inbound: '/v1/inbound',
    'inbound, absent domain': '/v1/inbound?domain=other.example',
    mail: `/v1/inbound/${mail?.message_id}`,
    notifications: '/v1/notifications',
  };
}

async function readerOf(trial: Trial, size: keyof typeof SIZES) {
  const { mlnd } = trial;
  const [tenantId, count, end] = [`${size}-0`, trial.scaled(SIZES[size]), Date.now()];
  await trial.audience(size, { tenants: 1 });
  await fillHistory(mlnd, tenantId, count, end);
  const [paths, token] = [await pathsOf(mlnd, tenantId, count, end), await mlnd.tokenOf(tenantId)];
  return {
    routes: Object.keys(paths),
    time: (route: string) => timeOf(() => mlnd.api.send('GET', paths[route] as string, undefined, token)),
  };
}

async function timeCreates(mlnd: Mlnd, receiverPort: number): Promise<number[]> {
  const token = await mlnd.tokenOf('creator');
  const body = JSON.stringify({ url: `https://127.0.0.1:${receiverPort}/` });
  const latencies = [];
  while (latencies.length < CREATES) {
    latencies.push(await timeOf(() => mlnd.api.send('POST', '/v1/webhooks', body, token)));
    await sleep(PAUSE_MS);
  }
  return latencies;
}

export const reads: Workload = {
  name: 'reads',
  about: 'every read route on 20,000 attempts and on 2,000,000, in turns; creating a webhook',
  seconds: 140,
  oursOnly: true,
  async run(trial) {
    const { mlnd, sizes } = trial;
    const readers = { small: await readerOf(trial, 'small'), large: await readerOf(trial, 'large') };
    await mlnd.sql('VACUUM ANALYZE');
    await mlnd.sql('CHECKPOINT');

    const { routes } = readers.small;
    async function sample(route: string, seconds: number) {
      const latencies = { small: [] as number[], large: [] as number[] };
      for (const isOver = after(seconds / routes.length); !isOver(); await sleep(PAUSE_MS)) {
        for (const size of ['small', 'large'] as const) latencies[size].push(await readers[size].time(route));
      }
      return latencies;
    }
    for (const route of routes) await sample(route, sizes.warmUp);

    const figures: Figure[] = [];
    const growths = [];
    let historyRead: number[] = [];
    for (const route of routes) {
      const { small, large } = await sample(route, sizes.seconds);
      if (route === 'attempts') historyRead = large;
      const [smallMs, largeMs] = [percentile(small, 0.99), percentile(large, 0.99)];
      growths.push(largeMs / smallMs);
      figures.push(
        { name: `${route}: p99, small`, value: smallMs, unit: 'ms' },
        { name: `${route}: p99, large`, value: largeMs, unit: 'ms' },
      );
    }
    const creates = await timeCreates(mlnd, trial.receiver.port);
    return [
      { name: 'worst p99, large over small', value: Math.max(...growths), unit: '' },
      {
        name: 'create over history read, p50',
        value: percentile(creates, 0.5) / percentile(historyRead, 0.5),
        unit: '',
      },
      ...latencyFigures('create', creates),
      ...figures,
    ];
  },
};
