import { randomUUID } from 'node:crypto';
import {
  availableTypes,
  comparePlaces,
  DEFAULT_SETTINGS,
  EVENT_STATUSES,
  eventIdOf,
  filterOf,
  keyOfEvent,
  newPublicId,
  newWebhookId,
  OVERDUE_MS,
  readEvent,
  sampleEvent,
  UNDELIVERED,
} from '@mlnd/domain';
import { encodeRecord } from '@mlnd/kafka';
import { connectDatabase, databaseOptions, ensureTables, findEvents } from '@mlnd/read-model';
import { loadSettings } from '@mlnd/runtime';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { AttemptTallies, EventTallies } from '../../apps/projector/src/history/tallies.js';
import { resultRowsOf, writeResults } from '../../apps/projector/src/history/write-attempts.js';
import { eventRowsOf, writeEvents } from '../../apps/projector/src/history/write-events.js';
import { prepareInstallation } from '../support/installation.js';

const NOW = Date.now();
const AVAILABLE = availableTypes(['*']);
const TYPES = ['message.delivered', 'message.failed', 'inbound.received', 'account.suspended'];
const DOMAINS = ['acme.example', 'bücher.example', 'xn--bcher-kva.example', 'ａcme.example'];

const word = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 3 });
const LETTERS = ['a', 'A', 'İ', '_', '%', '\\'];
const time = fc.constantFrom(2 * OVERDUE_MS, 130_000, 70_001, 70_000, 1000).map((age) => NOW - age);
const ending = fc.constantFrom('delivered', 'failed', 'not_sent');

const subscriptions = fc.record(
  {
    eventTypes: fc.subarray([...TYPES, 'message.*'], { minLength: 1 }),
    products: fc.subarray(DEFAULT_SETTINGS.products, { minLength: 1 }),
    domainScope: fc.constant('selected'),
    domains: fc.subarray(DOMAINS, { minLength: 1 }),
    inboundRoutes: fc.array(word(...LETTERS, '*', '*'), { minLength: 1, maxLength: 3 }),
  },
  { requiredKeys: [] },
);

/** An event, and what the dispatcher made of it. */
const lives = fc.record({
  type: fc.constantFrom(...TYPES, 'inbound.received'),
  product: fc.constantFrom('transactional', 'marketing'),
  domain: fc.constantFrom(...DOMAINS),
  to: fc.array(word(...LETTERS), { minLength: 1, maxLength: 2 }),
  at: time,
  retries: fc.nat(2),
  isOverdue: fc.boolean(),
  end: fc.option(ending, { freq: 3 }),
  /** A later ladder, of a recovery or a manual retry. */
  again: fc.option(fc.constantFrom('delivered', 'failed', 'retrying'), { freq: 2 }),
  isSentTwice: fc.boolean(),
  /** How the ladder of a copy ended, which was published a millisecond later and is read first. */
  copy: fc.option(ending, { freq: 2 }),
});

function attemptsOf({ at, retries, isOverdue, end, again, isSentTwice, copy }) {
  const nextAttemptAt = isOverdue ? NOW - 2 * OVERDUE_MS : NOW;
  const first = [...Array(retries).fill('retrying'), ...(end ? [end] : [])].map((outcome, index) => ({
    ladder: '0.0',
    attemptNumber: index + 1,
    outcome,
    eventAt: at,
    nextAttemptAt,
  }));
  const later =
    end && again ? [{ ladder: 'again', attemptNumber: 1, outcome: again, nextAttemptAt: NOW }] : [];
  const ofCopy = { ladder: '0.1', attemptNumber: 1, outcome: copy, eventAt: at + 1, nextAttemptAt: null };
  return [...(copy ? [ofCopy] : []), ...first, ...(isSentTwice ? first : []), ...later];
}

function statusOf({ at, retries, isOverdue, end, again, copy }, { status, liveSince }) {
  if (copy === 'delivered' || end === 'delivered' || (end && again === 'delivered')) return 'delivered';
  if (end) return again === 'retrying' ? 'pending' : 'failed';
  if (status.kind === 'active' && at >= liveSince && at > NOW - OVERDUE_MS) return 'pending';
  if (retries > 0) return isOverdue ? 'failed' : 'pending';
  return copy ? 'failed' : 'missed';
}

/** Writes a life as the projector does, and gives its event. */
async function project(manager, webhook, life) {
  const { type, product, domain, to, at } = life;
  const id = randomUUID();
  const options = type.startsWith('message') ? { product, domain } : type.startsWith('inbound') && { domain };
  const sample = sampleEvent(type, { id, tenantId: webhook.tenantId, ...options });
  const value = Buffer.from(JSON.stringify({ ...sample, data: { ...sample.data, message_id: id, to } }));
  const { event } = readEvent(value, at, AVAILABLE);
  const key = keyOfEvent(event);
  const records = attemptsOf(life).map((attempt) => ({
    value: encodeRecord({
      ...attempt,
      kind: 'attempt',
      webhookId: webhook.id,
      publicId: newPublicId(NOW),
      eventId: eventIdOf(key, webhook.id),
      eventType: type,
      trigger: 'event',
      messageId: null,
      statusCode: attempt.outcome === 'delivered' ? 200 : null,
      responseTimeMs: 0,
      errorMessage: null,
    }),
  }));

  const [events, attempts] = [new EventTallies(), new AttemptTallies()];
  for (const timestamp of life.copy ? [at + 1, at] : [at, at]) {
    await writeEvents(
      manager,
      eventRowsOf([{ value, timestamp, partition: 0, offset: 0 }], AVAILABLE, 0),
      events,
    );
  }
  await writeResults(manager, resultRowsOf(records, 0), attempts);
  for (const tallies of [events, attempts]) await tallies.write(manager);
  return { event, key, at, status: statusOf(life, webhook) };
}

/** So many attempts of each outcome that a search cannot start from them. Their events have expired. */
const crowd = (database, { id }) =>
  database.query(
    `INSERT INTO attempts (webhook_id, public_id, event_key, outcome, attempt_number, response_time_ms, event_id,
       event_type, trigger, ladder, excerpt)
     SELECT $1, '1' || outcome || n, md5($1)::uuid, outcome, 1, 0, '', 'message.failed', 'event', '', ''
     FROM generate_series(0, 1000) AS n, unnest('{delivered,retrying}'::text[]) AS outcome`,
    [id],
  );

it('finds, page by page, what the filters and a plain reading of the attempts give', async () => {
  const mlnd = await prepareInstallation();
  const database = await connectDatabase(databaseOptions(loadSettings(mlnd.env), 'write'), ensureTables);
  onTestFinished(() => database.destroy().then(() => mlnd.close()));

  const cases = fc.record({
    subscription: subscriptions,
    kind: fc.constantFrom('active', 'active', 'paused'),
    liveSince: time,
    history: fc.array(lives, { maxLength: 14, size: 'max' }),
    order: fc.constantFrom('ASC', 'DESC'),
    since: fc.option(time, { nil: undefined, freq: 2 }),
    limit: fc.integer({ min: 1, max: 6 }),
    isCrowded: fc.constantFrom(false, false, true),
  });
  const property = fc.asyncProperty(
    cases,
    async ({ subscription, kind, liveSince, history, isCrowded, ...search }) => {
      const settings = { ...DEFAULT_SETTINGS, ...subscription };
      const webhook = {
        id: newWebhookId(),
        tenantId: randomUUID(),
        settings,
        status: { kind },
        liveSince,
        createdAt: 0,
      };
      const stored = [];
      for (const life of history) stored.push(await project(database.manager, webhook, life));
      if (isCrowded) await crowd(database, webhook);
      const matching = stored
        .filter(({ event, at }) => !filterOf(settings)(event) && at >= (search.since ?? 0))
        .sort(comparePlaces);
      if (search.order === 'DESC') matching.reverse();

      for (const statuses of [EVENT_STATUSES, UNDELIVERED, ...EVENT_STATUSES.map((status) => [status])]) {
        const found = [];
        let page;
        do
          found.push(
            ...(page = await findEvents(database, { ...search, webhook, statuses, after: found.at(-1) })),
          );
        while (page.length === search.limit);
        const expected = matching.filter(({ status }) => statuses.includes(status));
        expect(found, statuses.join()).toMatchObject(expected.map(({ key, status }) => ({ key, status })));
      }
    },
  );
  await fc.assert(property, { numRuns: 120 });
});
