import { expect, it } from 'vitest';
import { classifyStatus } from './status.js';

const ALL = Array.from({ length: 900 }, (_, index) => 100 + index);
const statusesThatAre = (kind) => ALL.filter((status) => classifyStatus(status) === kind);

it('takes any 2xx as delivered', () => {
  expect(statusesThatAre('accepted')).toEqual(ALL.slice(100, 200));
});

it('retries 408, 429, 500, 502, 503 and 504', () => {
  expect(statusesThatAre('retryable')).toEqual([408, 429, 500, 502, 503, 504]);
});

it('follows 301, 302, 307 and 308', () => {
  expect(statusesThatAre('redirect')).toEqual([301, 302, 307, 308]);
});

it('takes any other status as final', () => {
  expect(statusesThatAre('final')).toHaveLength(790);
});
