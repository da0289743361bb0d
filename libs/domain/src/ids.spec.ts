import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as ids from './ids.js';

const time = fc.integer({ min: 0, max: 4e12 });

it('makes random ids and secrets in their published shapes', () => {
  expect(ids.newWebhookId()).toMatch(ids.WEBHOOK_ID);
  expect(ids.newCommandId()).toMatch(ids.COMMAND_ID);
  expect(ids.newSecret()).toMatch(/^whsec_[\w-]{32,128}$/);
  for (const make of [ids.newWebhookId, ids.newCommandId, ids.newSecret]) expect(make()).not.toBe(make());
});

it('derives one id from the same parts, and another if they are cut elsewhere', () => {
  expect(ids.newWebhookId(['acme', 'key'])).toMatch(ids.WEBHOOK_ID);
  expect(ids.newWebhookId(['acme', 'key'])).toBe(ids.newWebhookId(['acme', 'key']));
  expect(ids.newWebhookId(['acme', 'key'])).not.toBe(ids.newWebhookId(['acmek', 'ey']));
});

it("gives each webhook an event id of its own, which leads back to the event's key", () => {
  const key = ids.digest(32, 'acme', 'event', '1');
  const [first, second] = ['a', 'b'].map((name) => ids.eventIdOf(key, ids.newWebhookId([name])));
  expect(first).toMatch(ids.EVENT_ID);
  expect(first).not.toBe(second);
  expect([first, second].map(ids.eventKeyOf)).toEqual([key, key]);
});

it('writes the end of an attempt into a publicId of 15 lower-case letters and digits', () =>
  fc.assert(
    fc.property(time, (endedAt) => {
      const publicId = ids.newPublicId(endedAt);
      expect(publicId).toMatch(/^[0-9a-z]{15}$/);
      expect(ids.timeOfPublicId(publicId)).toBe(endedAt);
    }),
  ));

it('sorts a publicId after the floor of a time exactly if it is not earlier, for any time', () =>
  fc.assert(
    fc.property(time, fc.oneof(fc.integer({ min: -2, max: 2 }), fc.maxSafeInteger()), (endedAt, shift) => {
      expect(ids.newPublicId(endedAt + 3) > ids.publicIdFloor(endedAt + 3 + shift)).toBe(shift <= 0);
    }),
  ));

it("keeps one millisecond's publicIds distinct and in order", () => {
  const made = Array.from({ length: 2000 }, () => ids.newPublicId(1_800_000_000_000));
  expect([...new Set(made)].sort()).toEqual(made);
});
