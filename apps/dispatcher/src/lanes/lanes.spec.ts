import { tierFor } from '@mlnd/domain';
import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { Lanes } from './lanes.js';

const TIMEOUT_MS = 15_000;

// Vitest's fake timers scan every timer for each one that fires, and these tests have tens of thousands.
let now;
let dueAt;
let idleShare;

function resetClock() {
  [now, dueAt] = [0, new Map()];
  const schedule = (at, callback) => dueAt.get(at)?.push(callback) ?? dueAt.set(at, [callback]);
  const after = (callback, ms) => schedule(now + Math.max(1, Math.ceil(ms)), callback) && { unref() {} };
  const every = (callback, ms) => after(() => every(callback, ms) && callback(), ms);
  vi.stubGlobal('performance', {
    now: () => now,
    nodeTiming: {
      get idleTime() {
        return now * idleShare;
      },
    },
  });
  vi.stubGlobal('setImmediate', (callback) => schedule(now, callback));
  vi.stubGlobal('setTimeout', after);
  vi.stubGlobal('setInterval', every);
}

async function pass(ms) {
  for (const end = now + ms; now < end; now++) {
    for (const callback of dueAt.get(now) ?? []) {
      callback();
      await new Promise((resolve) => process.nextTick(resolve));
    }
  }
}

const total = (endpoints, of) => endpoints.reduce((sum, each) => sum + of(each), 0);

afterEach(() => void vi.unstubAllGlobals());

/** Lanes on a fake clock, with simulated endpoints, and put-off jobs that come back as from the tiers. */
function simulate({ isSaturated = false } = {}) {
  resetClock();
  idleShare = isSaturated ? 0 : 1;
  const endpoints = new Map();
  const lease = { isHeld: true, whenHeld: () => new Promise((resolve) => (lease.renewed = resolve)) };
  const lanes = new Lanes({
    lease,
    limitsOf: (id) => endpoints.get(id),
    needsHandshake: (id) => endpoints.get(id).isCold,
    async run({ to }) {
      to.starts.push(performance.now());
      to.peak = Math.max(to.peak, ++to.running);
      const tookMs = Math.min(to.latencyMs, TIMEOUT_MS);
      await new Promise((resolve) => setTimeout(resolve, tookMs));
      to.running--;
      return tookMs === TIMEOUT_MS ? { statusCode: null, timedOut: true } : { statusCode: to.statusCode };
    },
    putOff(job, waitMs) {
      job.to.putOff++;
      setTimeout(() => lanes.offer(job, job.to), tierFor(waitMs, 0).releaseAt);
    },
  });

  function endpoint(settings = {}) {
    const id = `wh_${endpoints.size}`;
    const to = {
      id,
      tenantId: id,
      maxConcurrency: 64,
      rateLimit: null,
      latencyMs: 10,
      statusCode: 200,
      ...settings,
    };
    endpoints.set(id, Object.assign(to, { starts: [], running: 0, peak: 0, putOff: 0 }));
    to.send = (count, body = Buffer.alloc(1000)) => {
      for (let sent = 0; sent < count; sent++) lanes.offer({ to, body }, to);
      return to;
    };
    return to;
  }
  const many = (count, settings) => Array.from({ length: count }, () => endpoint(settings));
  return { lanes, lease, endpoint, many };
}

it('runs every job once, within maxConcurrency and rateLimit', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        maxConcurrency: fc.integer({ min: 1, max: 100 }),
        rateLimit: fc.option(fc.integer({ min: 1, max: 200 })),
        latencyMs: fc.integer({ min: 1, max: 3000 }),
        statusCode: fc.constantFrom(200, 429, 503),
        isCold: fc.boolean(),
      }),
      fc.integer({ min: 1, max: 150 }),
      async (settings, count) => {
        const { lanes, endpoint } = simulate();
        const to = endpoint(settings).send(count);
        while (to.starts.length < count || to.running > 0) await pass(5000);

        expect([to.starts.length, lanes.bytes]).toEqual([count, 0]);
        expect(to.peak).toBeLessThanOrEqual(settings.maxConcurrency);
        const allowed = (ms) => (settings.rateLimit ?? Infinity) * (1 + ms / 1000) + 1e-6;
        const isTooFast = (from, i) => to.starts.slice(i).some((at, n) => n + 1 > allowed(at - from));
        expect(to.starts.filter(isTooFast)).toEqual([]);
      },
    ),
    { numRuns: 40 },
  ));

it('starts a healthy job at once while 5,000 endpoints hang', async () => {
  const { endpoint, many } = simulate();
  for (const hanging of many(5000, { latencyMs: Infinity })) hanging.send(6);
  await pass(3000);
  const healthy = endpoint().send(1);
  await pass(1);
  expect(healthy.starts).toHaveLength(1);
});

it('bounds the bytes of large hanging jobs, and still has room for small ones', async () => {
  const { lanes, endpoint, many } = simulate();
  const body = Buffer.alloc(500_000);
  for (const hanging of many(500, { latencyMs: Infinity })) hanging.send(10, body);
  const healthy = endpoint().send(10);
  await pass(20);
  expect(lanes.bytes).toBeLessThanOrEqual(48 * 1024 * 1024);
  expect([healthy.starts.length, healthy.putOff]).toEqual([10, 0]);
});

it('takes back what a lane borrowed once its endpoint falls silent', async () => {
  const { lanes, endpoint } = simulate();
  const hanging = endpoint({ latencyMs: Infinity }).send(1000);
  await pass(2000);
  expect(lanes.evacuate()).toHaveLength(16);
  expect(hanging.putOff).toBeGreaterThanOrEqual(1000 - 64 - 16);
});

it('lets large jobs back off while hanging endpoints hold the memory', async () => {
  const body = Buffer.alloc(500_000);
  const hanging = simulate()
    .many(500, { latencyMs: Infinity })
    .map((each) => each.send(10, body));
  await pass(300_000);
  expect(total(hanging, ({ putOff }) => putOff) / 5000).toBeLessThan(6);
});

it.each([
  { isSaturated: false, handshakes: 1100 },
  { isSaturated: true, handshakes: 100 },
])('opens $handshakes first connections a second, while open ones wait for none: %o', async (expected) => {
  const { lanes, endpoint, many } = simulate(expected);
  const cold = many(5000, { isCold: true }).map((each) => each.send(1));
  const warm = endpoint().send(1);
  const caughtUp = vi.fn();
  void lanes.caughtUp().then(caughtUp);
  await pass(1000);
  expect([warm.starts, caughtUp.mock.calls.length]).toEqual([[0], 1]);
  expect(total(cold, ({ starts }) => starts.length)).toBeCloseTo(expected.handshakes, -1);
});

it('gives a lane that waits for a handshake the connection that it frees itself', async () => {
  const { endpoint, many } = simulate({ isSaturated: true });
  const to = endpoint().send(1);
  await pass(1);
  for (const cold of many(5000, { isCold: true })) cold.send(1);
  Object.assign(to, { isCold: true }).send(10);
  await pass(8);
  to.isCold = false;
  await pass(5);
  expect(to.starts).toHaveLength(11);
});

it('holds an endpoint that answers 429 to four requests', async () => {
  const throttling = simulate().endpoint({ statusCode: 429 }).send(1);
  await pass(20);
  throttling.send(100);
  await pass(5000);
  expect(throttling.peak).toBe(4);
});

it("leaves half of the shared requests to others, however many one tenant's webhooks want", async () => {
  const { endpoint, many } = simulate();
  const greedy = many(100, { tenantId: 'greedy', latencyMs: 900 }).map((each) => each.send(64));
  await pass(500);
  const other = endpoint({ latencyMs: 900 }).send(64);
  await pass(10);
  expect(total(greedy, ({ running }) => running)).toBe(100 * 4 + 4096 / 2);
  expect(other.running).toBe(64);
});

it('keeps a slow endpoint busy through a backlog, with few trips through the tiers', async () => {
  const slow = simulate().endpoint({ latencyMs: 1000 });
  slow.send(64);
  await pass(1500);
  slow.send(64 * 200);
  await pass(220_000);
  expect(slow.starts).toHaveLength(64 * 201);
  expect(slow.putOff / slow.starts.length).toBeLessThan(12);
});

it('drains a backlog within minutes of its endpoint recovering, however long the line had seemed', async () => {
  const recovering = simulate().endpoint({ latencyMs: Infinity }).send(5000);
  await pass(120_000);
  recovering.latencyMs = 10;
  await pass(330_000);
  expect(recovering.starts).toHaveLength(5000);
});

it('spreads out the reconnects of endpoints that timed out together, behind any other handshake', async () => {
  const { endpoint, many } = simulate();
  const hanging = many(1000, { latencyMs: Infinity, maxConcurrency: 1 }).map((each) => each.send(2));
  await pass(1);
  for (const each of hanging) each.isCold = true;
  await pass(TIMEOUT_MS + 1000);
  expect(total(hanging, ({ starts }) => starts.length - 1)).toBeCloseTo(110, -1);

  const newcomer = endpoint({ isCold: true }).send(1);
  await pass(1);
  expect(newcomer.starts).toHaveLength(1);
  await pass(9000);
  expect(total(hanging, ({ starts }) => starts.length - 1)).toBe(1000);
});

it('starts nothing, and takes on nothing, without the lease', async () => {
  const { lanes, lease, endpoint } = simulate();
  lease.isHeld = false;
  const to = endpoint().send(1);
  const caughtUp = vi.fn();
  void lanes.caughtUp().then(caughtUp);
  await pass(5000);
  expect([to.starts.length, caughtUp.mock.calls.length]).toEqual([0, 0]);

  lease.isHeld = true;
  lease.renewed();
  await pass(1);
  expect([to.starts.length, caughtUp.mock.calls.length]).toEqual([1, 1]);
});

it.each([
  { settings: {}, seconds: 3 },
  { settings: { statusCode: 429 }, seconds: 60 },
  { settings: { latencyMs: 2000 }, seconds: 62 },
])('remembers an idle lane for $seconds s: $settings', async ({ settings, seconds }) => {
  const { lanes, endpoint } = simulate();
  endpoint(settings).send(1);
  await pass(seconds * 1000);
  expect(lanes.size).toBe(1);
  await pass(2000);
  expect(lanes.size).toBe(0);
});
