import { backlog } from './backlog.js';
import { flatOut } from './flat-out.js';
import { fullTables } from './full-tables.js';
import { idle } from './idle.js';
import { isolation } from './isolation.js';
import { latency } from './latency.js';
import { manyWebhooks } from './many-webhooks.js';
import { reads } from './reads.js';
import { rebuild } from './rebuild.js';
import { recovery } from './recovery.js';
import { soak } from './soak.js';
import type { Workload } from './workload.js';

const core = [
  flatOut('steady', '100 tenants with one webhook each, flat out; the receiver answers at once'),
  flatOut('fan-out', '20 tenants with 5 webhooks each', { tenants: 20, webhooksPerTenant: 5 }),
  flatOut('slow', 'the receiver takes 200 ms', { delayMs: 200 }),
  flatOut('http', 'one event per HTTP request, on 64 connections', { overHttp: true }),
  flatOut('retry-storm', 'every first attempt gets a 503', { failsFirst: true, neverPauses: true }),
  latency,
  isolation('isolation', 500),
  idle,
];

const limits = [
  isolation('isolation-5000', 5000),
  backlog('burst', 'one tenant bursts 200,000 events at a receiver that takes 1 s', 200_000, {
    tenants: 1,
    delayMs: 1000,
  }),
  backlog('backlog', '1,000,000 deliveries for 100 endpoints that hang', 1_000_000, {
    tenants: 100,
    hangs: true,
  }),
  backlog('backlog-large', '5,000 events of 500 KB for 500 endpoints that hang', 5000, {
    tenants: 500,
    hangs: true,
    eventBytes: 500_000,
  }),
  manyWebhooks,
  rebuild('rebuild-100k', 100_000),
  rebuild('rebuild-1m', 1_000_000),
  reads,
  recovery,
  soak,
];

const wide = [
  flatOut('200b', 'events of 200 B', { eventBytes: 200 }),
  flatOut('20kb', 'events of 20 KB', { eventBytes: 20_000 }),
  flatOut('900kb', 'events of 900 KB', { eventBytes: 900_000 }),
  flatOut('attachments', 'inbound mail with two attachments', { attachments: 2 }),
  flatOut('hot-webhook', 'one webhook gets everything', { tenants: 1 }),
  flatOut('wide-tenant', 'one tenant with 100 webhooks', { tenants: 1, webhooksPerTenant: 100 }),
  flatOut('cold-hosts', '10,000 tenants on their own host names, with cold TLS and DNS', {
    tenants: 10_000,
    hosts: 10_000,
    cold: true,
  }),
  flatOut('closing', 'the receiver closes every connection', { closesConnections: true }),
  flatOut('unmatched', 'nine events in ten match no webhook', { unmatchedShare: 0.9 }),
  ...(['gzip', 'snappy', 'lz4', 'zstd'] as const).map((codec) =>
    flatOut(codec, `the producer compresses with ${codec}`, { codec }),
  ),
  flatOut('one-partition', 'the producer puts everything in one partition', { onePartition: true }),
  flatOut('two-dispatchers', 'steady on two dispatchers', { dispatchers: 2 }),
  fullTables('full-tables', 2_000_000),
];

export const GROUPS: Record<string, Workload[]> = { core, limits, wide };
export const WORKLOADS = Object.values(GROUPS).flat();
