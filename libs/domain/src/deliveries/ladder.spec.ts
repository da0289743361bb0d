import { expect, it } from 'vitest';
import { nextStep } from './ladder.js';

const WAITS = [0, 60_000, 300_000, 900_000, 3_600_000];
const step = (result, attemptNumber, trigger = 'event') =>
  nextStep(result, { trigger, attemptNumber }, WAITS);

it.each(['event', 'recovery', 'replay'])('gives the trigger %s each wait in turn, then gives up', (trigger) =>
  expect([1, 2, 3, 4, 5, 6].map((number) => step({ kind: 'retryable' }, number, trigger))).toEqual([
    ...WAITS.map((waitMs) => ({ outcome: 'retrying', waitMs })),
    { outcome: 'failed' },
  ]),
);

it.each(['manual', 'test'])('starts no ladder for the trigger %s', (trigger) =>
  expect(step({ kind: 'retryable', retryAfterMs: 1 }, 1, trigger)).toEqual({ outcome: 'failed' }),
);

it('ends on a success or a final failure', () => {
  expect(step({ kind: 'accepted' }, 6)).toEqual({ outcome: 'delivered' });
  expect(step({ kind: 'final' }, 1)).toEqual({ outcome: 'failed' });
});

it.each([0, 5000, 86_400_000])('lets a Retry-After of %i ms replace the next wait', (retryAfterMs) =>
  expect(step({ kind: 'retryable', retryAfterMs }, 2)).toEqual({ outcome: 'retrying', waitMs: retryAfterMs }),
);

it('lets no Retry-After add a seventh attempt', () =>
  expect(step({ kind: 'retryable', retryAfterMs: 1000 }, 6)).toEqual({ outcome: 'failed' }));
