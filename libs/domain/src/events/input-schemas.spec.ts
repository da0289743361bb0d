import { expect, it } from 'vitest';
import { INPUT_SCHEMAS } from './input-schemas.js';
import { sampleEvent } from './sample.js';

it.each([
  ['to', ['a@b', ...Array(200_000).fill(1)]],
  ['attachments', [{ id: 'a', storage_key: 'a' }, ...Array(200_000).fill({ id: 'b' })]],
])('looks no further than the first bad item of %s', (field, list) => {
  const mail = sampleEvent('inbound.received', { id: 'e1', tenantId: 'acme' });
  const { error } = INPUT_SCHEMAS['inbound.received'].safeParse({
    ...mail,
    data: { ...mail.data, [field]: list },
  });
  expect(error.issues.map(({ path }) => path.slice(0, 3))).toEqual([['data', field, 1]]);
});
