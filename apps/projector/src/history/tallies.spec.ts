import { expect, it } from 'vitest';
import { EventTallies } from './tallies.js';

it('takes a mail with as many recipients as fit in an event', () => {
  const row = { tenantId: 'acme', at: 0, key: 'ab'.repeat(16), recipientKeys: Array(250_000).fill('a') };
  expect(() => new EventTallies().add(row)).not.toThrow();
});
