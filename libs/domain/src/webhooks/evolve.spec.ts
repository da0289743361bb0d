import fc from 'fast-check';
import { expect, it } from 'vitest';
import { countAttempt } from './count-attempt.js';
import { decide } from './decide.js';
import { applyChange, hasSeen } from './evolve.js';
import { noticeOf } from './notice.js';
import { DEFAULT_SETTINGS } from './settings.js';

const THRESHOLD = 3;
const about = { webhookId: 'wh_1', tenantId: 'acme' };
const settings = { ...DEFAULT_SETTINGS, url: 'https://acme.example/h', pauseThreshold: THRESHOLD };
const fold = (log, from?) => log.reduce(applyChange, from);

/** A command, or the result of an attempt that began `resumesAgo`. */
const step = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({ kind: fc.constantFrom('final', 'retryable', 'retryable', 'accepted') }),
  },
  {
    weight: 2,
    arbitrary: fc.record({ kind: fc.constantFrom('final', 'accepted'), resumesAgo: fc.constant(1) }),
  },
  { weight: 2, arbitrary: fc.constant({ type: 'resume' }) },
  { weight: 1, arbitrary: fc.nat().map((n) => ({ type: 'rotateSecret', secret: `s${n}` })) },
  {
    weight: 2,
    arbitrary: fc.record({
      type: fc.constant('update'),
      changes: fc.record({ description: fc.string() }),
      isActive: fc.constantFrom(undefined, true, false),
    }),
  },
);
const steps = fc
  .tuple(fc.array(step, { maxLength: 60, size: 'max' }), fc.constantFrom([], [], [{ type: 'delete' }]))
  .map(([middle, end]) => [{ type: 'create', settings, secret: 's', fingerprint: 'f' }, ...middle, ...end]);

/** Does as a webhook's owner: applies each change at once, and writes it. A step's index is its offset. */
function own(script, { webhook, from = 0, since = 0 } = {}) {
  const [log, states] = [[], []];
  for (const [offset, each] of [...script.entries()].slice(from)) {
    const command = each.type && { id: each.id ?? `cmd_${since + offset}`, offset, at: since + offset };
    let facts = [];
    if (!command)
      facts = [countAttempt(webhook, webhook.activation - (each.resumesAgo ?? 0), each) ?? []].flat();
    else if (!webhook || !hasSeen(webhook, command))
      facts = decide({ ...each, ...about }, webhook, 0).facts ?? [];
    if (facts.length > 0) {
      log.push({ ...about, at: offset, command, facts });
      webhook = applyChange(webhook, log.at(-1));
    }
    states.push(webhook);
  }
  return { webhook, log, states };
}

it('keeps the status, counter and pauses that a plain count of the steps gives', () =>
  fc.assert(
    fc.property(steps, (script) => {
      const { states } = own(script);
      let [status, count] = ['active', 0];
      for (const [index, { type, isActive, kind, resumesAgo }] of script.entries()) {
        const counts = kind && !resumesAgo && status === 'active';
        if (counts) count = kind === 'accepted' ? 0 : count + 1;
        const pauses = Boolean(counts && count === THRESHOLD);
        if (pauses) status = 'paused';
        if (type === 'resume' || isActive) [status, count] = ['active', 0];
        if (isActive === false) status = 'disabled';
        if (type === 'delete') status = 'deleted';

        expect([states[index].status.kind, states[index].consecutiveFailures]).toEqual([status, count]);
        expect(noticeOf(states[index - 1], states[index])?.type === 'webhook.paused').toBe(pauses);
      }
    }),
  ));

it('gives every notice an id of its own', () =>
  fc.assert(
    fc.property(steps, (script) => {
      const { states } = own(script);
      const ids = states.flatMap((state, index) => noticeOf(states[index - 1], state)?.id ?? []);
      expect([...new Set(ids)]).toEqual(ids);
    }),
  ));

it("ignores the echo of any of the owner's changes, however late it comes", () =>
  fc.assert(
    fc.property(steps, (script) => {
      const { webhook, log } = own(script);
      for (const echo of log) expect(applyChange(webhook, echo)).toBe(webhook);
    }),
  ));

it("replays to the owner's state from a log in which any stretch was written twice", () =>
  fc.assert(
    fc.property(steps, fc.nat(), fc.nat(), (script, a, b) => {
      const { webhook, log } = own(script);
      const end = (a % log.length) + 1;
      expect(fold([...log.slice(0, end), ...log.slice(b % end)])).toEqual(webhook);
    }),
  ));

it('replays to the same state when compaction has taken any of the superseded counter facts', () =>
  fc.assert(
    fc.property(steps, fc.func(fc.boolean()), (script, isCleaned) => {
      const { webhook, log } = own(script);
      const keyOf = ({ facts: [fact] }) => (fact.type === 'failuresCounted' ? fact.activation : NaN);
      const isSuperseded = (change, index) =>
        log.slice(index + 1).some((later) => keyOf(later) === keyOf(change));
      expect(fold(log.filter((change, index) => !(isSuperseded(change, index) && isCleaned(index))))).toEqual(
        webhook,
      );
    }),
  ));

it('decides no command again when a new owner reads them from an older offset, or one is resent', () =>
  fc.assert(
    fc.property(steps, fc.nat(), (script, rewind) => {
      const commands = script.filter(({ type }) => type);
      const resent = { ...commands.at(-1), id: `cmd_${commands.length - 1}` };
      const { webhook } = own(commands);
      expect(own([...commands, resent], { webhook, from: rewind % commands.length }).log).toEqual([]);
    }),
  ));

it('obeys the commands of a topic whose offsets have started over, once each', () =>
  fc.assert(
    fc.property(steps, (script) => {
      const { webhook } = own(script.filter(({ type }) => type !== 'delete'));
      const rotations = ['new', 'newer'].map((secret) => ({ type: 'rotateSecret', secret }));
      const { log } = own(rotations, { webhook, since: 1000 });
      expect(fold([...log, log[0]], webhook).secret).toBe('newer');
    }),
  ));

it("lets a deposed owner's late writes undo no command, and touch no later activation", () =>
  fc.assert(
    fc.property(steps, fc.nat(), fc.array(step), (script, cut, unseen) => {
      // Both owners read the same commands, but each has the results of its own attempts.
      const deposed = own([
        ...script.slice(0, (cut % script.length) + 1),
        ...unseen.filter(({ kind }) => kind),
      ]);
      const { webhook } = own(script);
      const late = fold(deposed.log, webhook);
      const isOvertaken = webhook.status.kind !== 'active' || webhook.activation > deposed.webhook.activation;
      const { settings, secret, activation, lastCommandOffset } = webhook;
      expect(late).toMatchObject(isOvertaken ? webhook : { settings, secret, activation, lastCommandOffset });
    }),
  ));
