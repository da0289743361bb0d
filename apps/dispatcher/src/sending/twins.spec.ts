import { expect, it } from 'vitest';
import { Twins } from './twins.js';

const retry = (claim, more = {}) => ({
  claim,
  delivery: { eventId: 'evt_1', trigger: 'event', ladder: '0.7', attemptNumber: 3, ...more },
});

it('drops the second copy of a retry, but no other step or ladder', () => {
  const [twins, claim] = [new Twins(), { revoked: false }];
  const jobs = [
    retry(claim),
    retry(claim),
    retry(claim, { attemptNumber: 4 }),
    retry(claim, { ladder: '0.9' }),
  ];
  expect(jobs.map((job) => twins.admit(job))).toEqual([true, false, true, true]);
});

it('admits an attempt again when its partition was lost, since it may never have finished', () => {
  const [twins, claim] = [new Twins(), { revoked: false }];
  twins.admit(retry(claim));
  claim.revoked = true;
  expect(twins.admit(retry({ revoked: false }))).toBe(true);
});

it('admits an attempt again after a fault of ours kept it from being made', () => {
  const [twins, job] = [new Twins(), retry({ revoked: false })];
  twins.admit(job);
  twins.forget(job);
  expect(twins.admit(job)).toBe(true);
});
