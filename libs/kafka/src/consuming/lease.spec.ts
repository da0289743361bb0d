import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Lease } from './lease.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('lapses half a session after the last heartbeat', () => {
  const lease = new Lease();
  lease.grant();
  vi.advanceTimersByTime(4999);
  expect(lease.isHeld).toBe(true);
  vi.advanceTimersByTime(1);
  expect(lease.isHeld).toBe(false);
});

it('is not renewed by an answer that a frozen process reads late', () => {
  const lease = new Lease();
  lease.grant();
  vi.advanceTimersByTime(12_000);
  lease.renew();
  expect(lease.isHeld).toBe(false);
  vi.advanceTimersByTime(1000);
  lease.renew();
  expect(lease.isHeld).toBe(true);
});

it('is not granted by a join whose answer may be old, but by the heartbeat after it', () => {
  const lease = new Lease();
  lease.grant(12_000);
  expect(lease.isHeld).toBe(false);
  lease.renew();
  expect(lease.isHeld).toBe(true);
});
