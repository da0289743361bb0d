import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HeadStarts } from './head-starts.js';

const BODY = Buffer.from('{}');
const deliveryOf = (event) => ({ webhookId: 'wh_1', eventId: `evt_${event}`, ladder: `0.${event}` });

function partition() {
  const [accepted, finished, revocation] = [[], [], new AbortController()];
  const claim = {
    inbox: { isCaughtUp: true },
    signal: revocation.signal,
    finish: (offset) => finished.push(offset),
  };
  const headStarts = new HeadStarts({ claimFor: () => claim }, { accept: (job) => accepted.push(job) });
  return { headStarts, claim, accepted, finished, revoke: () => revocation.abort() };
}

it('leaves one job for each record, and finishes its offset once both have come to an end', () => {
  const step = fc.oneof(fc.nat(30), fc.constantFrom('fetch', 'attempt'));
  fc.assert(
    fc.property(fc.array(step, { size: 'large' }), (steps) => {
      const { headStarts, claim, accepted, finished } = partition();
      const [log, met, attempted] = [[], [], new Set()];
      let [fetched, ordinary] = [0, 0];
      const fetch = () => {
        if (headStarts.meet(claim, fetched, log[fetched])) met.push(fetched);
        else ordinary++;
        fetched++;
      };
      const attempt = () => {
        const job = accepted[attempted.size];
        attempted.add(job);
        job.done();
      };

      for (const each of steps) {
        if (each === 'fetch' && fetched < log.length) fetch();
        if (each === 'attempt' && attempted.size < accepted.length) attempt();
        if (typeof each === 'number') headStarts.offer(log[log.push(deliveryOf(each)) - 1], BODY);
        expect(finished.length).toBeLessThanOrEqual(Math.min(attempted.size, met.length));
      }
      while (fetched < log.length) fetch();
      while (attempted.size < accepted.length) attempt();

      expect(accepted.length + ordinary).toBe(log.length);
      expect(finished.toSorted((one, other) => one - other)).toEqual(met);
    }),
  );
});

it('gives none behind a backlog, to a large body, or to more than 16 at a time', () => {
  const { headStarts, claim, accepted } = partition();
  expect(headStarts.offer(deliveryOf('large'), Buffer.alloc(100_000))).toBe(false);
  claim.inbox.isCaughtUp = false;
  expect(headStarts.offer(deliveryOf('late'), BODY)).toBe(false);
  claim.inbox.isCaughtUp = true;
  for (let event = 0; event < 100; event++) headStarts.offer(deliveryOf(event), BODY);
  expect(accepted).toHaveLength(16);
});

it('has a stop wait for the records, unless the partition is lost', async () => {
  const { headStarts, claim, revoke } = partition();
  for (const event of [0, 1]) headStarts.offer(deliveryOf(event), BODY);
  const allMet = headStarts.allMet().then(() => 'met');
  headStarts.meet(claim, 0, deliveryOf(0));
  expect(await Promise.race([allMet, new Promise((wake) => setImmediate(wake, 'waiting'))])).toBe('waiting');
  revoke();
  expect(await allMet).toBe('met');
});
