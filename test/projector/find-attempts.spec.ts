import { newPublicId, newWebhookId, OUTCOMES, publicIdFloor } from '@mlnd/domain';
import { connectDatabase, databaseOptions, ensureTables, findAttempts, USUAL } from '@mlnd/read-model';
import { loadSettings } from '@mlnd/runtime';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { AttemptTallies } from '../../apps/projector/src/history/tallies.js';
import { writeResults } from '../../apps/projector/src/history/write-attempts.js';
import { prepareInstallation } from '../support/installation.js';

const START = Date.UTC(2027, 0, 1);
const EVER = { above: publicIdFloor(0), below: publicIdFloor(Infinity) };
const FILLER = {
  eventKey: '0'.repeat(32),
  eventId: '',
  trigger: 'event',
  ladder: '',
  attemptNumber: 1,
  responseTimeMs: 0,
  excerpt: Buffer.alloc(0),
  eventAt: null,
  messageId: null,
  errorMessage: null,
  nextAttemptAt: null,
  hops: null,
  testBody: null,
};

let database;
beforeAll(async () => {
  const mlnd = await prepareInstallation();
  database = await connectDatabase(databaseOptions(loadSettings(mlnd.env), 'write'), ensureTables);
  return () => database.destroy().then(() => mlnd.close());
});

/** Writes a new webhook's attempts as the projector does, and gives them newest first. */
async function project(kinds) {
  const webhookId = newWebhookId();
  const attempts = kinds.map(({ at, ...kind }) => ({
    ...FILLER,
    ...kind,
    webhookId,
    publicId: newPublicId(at),
  }));
  const tallies = new AttemptTallies();
  await writeResults(database.manager, { attempts, commands: [] }, tallies);
  await tallies.write(database.manager);
  return { webhookId, attempts: attempts.sort((one, other) => (one.publicId < other.publicId ? 1 : -1)) };
}

it('finds, page by page, what a plain filter gives', async () => {
  const time = fc.constantFrom(-1, 0, 1, 59_999, 60_000, 300_000).map((ms) => START + ms);
  const eventType = fc.constantFrom('message.delivered', 'message.delivered', 'message.failed');
  const statusCode = fc.constantFrom(200, 200, 204);
  const kind = fc.oneof(
    fc.record({ at: time, eventType, statusCode, outcome: fc.constant('delivered') }),
    fc.record({
      at: time,
      eventType,
      statusCode: fc.constantFrom(null, 50, 503),
      outcome: fc.constantFrom('retrying', 'failed'),
    }),
  );
  const searches = fc.record(
    {
      outcomes: fc.oneof(fc.constant(OUTCOMES), fc.subarray([...OUTCOMES])),
      limit: fc.integer({ min: 1, max: 4 }),
      eventType,
      statusCode: fc.constantFrom(200, 204, 503),
      above: time.map(publicIdFloor),
      below: time.map(publicIdFloor),
    },
    { requiredKeys: ['outcomes', 'limit'] },
  );
  const histories = fc.array(kind, { maxLength: 40, size: 'max' });
  const property = fc.asyncProperty(histories, searches, fc.boolean(), async (kinds, asked, isUpgraded) => {
    const { webhookId, attempts } = await project(kinds);
    if (isUpgraded) {
      await database.query('UPDATE attempt_tallies SET unusual_successes = DEFAULT WHERE webhook_id = $1', [
        webhookId,
      ]);
    }
    const search = { webhookId, ...EVER, ...asked };
    const found = [];
    let page;
    do
      found.push(
        ...(page = await findAttempts(database, { ...search, below: found.at(-1) ?? search.below })),
      );
    while (page.length === search.limit);

    const expected = attempts
      .filter(({ outcome }) => search.outcomes.includes(outcome))
      .filter((row) =>
        ['eventType', 'statusCode'].every((name) => !(name in asked) || row[name] === asked[name]),
      )
      .map(({ publicId }) => publicId);
    expect(found).toEqual(expected.filter((id) => id > search.above && id < search.below));
  });
  await fc.assert(property, { numRuns: 200 });
});

const UNUSUAL = [
  { ...USUAL, statusCode: 204 },
  { ...USUAL, eventType: 'message.failed' },
  { ...USUAL, outcome: 'failed', statusCode: 410 },
];

it.for(
  UNUSUAL.flatMap((other) => [
    [USUAL, other],
    [other, USUAL],
  ]),
)('reads few rows to find, behind 3,000 of %j, one of %j', async ([common, rare]) => {
  const kinds = Array.from({ length: 3001 }, (_, index) => ({
    ...(index ? common : rare),
    at: START + index * 2000,
  }));
  const { webhookId, attempts } = await project(kinds);
  await database.transaction(async (manager) => {
    const fetched = async () =>
      (
        await manager.query(
          `SELECT idx_tup_fetch + seq_tup_read AS count FROM pg_stat_xact_user_tables WHERE relname = 'attempts'`,
        )
      )[0].count;
    const before = await fetched();
    const search = { webhookId, ...EVER, ...rare, outcomes: [rare.outcome], limit: 21 };
    expect(await findAttempts(manager, search)).toEqual([attempts.at(-1).publicId]);
    expect((await fetched()) - before).toSatisfy((count) => count > 0 && count < 100);
  });
});
