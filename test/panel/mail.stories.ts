import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { button, expectAccessible, expectText, field, follow, it, link } from './browser.js';

it('is read as text whatever it holds, downloaded and replayed', async ({
  page,
  open,
  mlnd,
  tenant,
  subscribe,
}) => {
  const markup = (place) => `<img src=${place} onerror="throw 1"><b>${place}`;
  const { webhook, endpoint } = await subscribe(200, { description: markup('description') });
  await mkdir(join(mlnd.env.MLND_DATA_DIR, 'attachments'), { recursive: true });
  await writeFile(join(mlnd.env.MLND_DATA_DIR, 'attachments', 'invoice'), 'Total: 12');
  const data = {
    message_id: '<a/b%2F?#@mail.example>',
    to: ['help@mail.acme.example'],
    subject: markup('subject'),
    html: markup('html'),
    attachments: [{ id: 'a', filename: markup('filename'), size: 9, storage_key: 'invoice' }],
  };
  await tenant.emit({ type: 'inbound.received', product: 'inbound', data });
  await tenant.rows(webhook, 1);
  await eventually(() => tenant.read(`/v1/inbound/${encodeURIComponent(data.message_id)}`));

  await open('/inbound?domain=other.example');
  await expectText(page, 'Nothing matches these filters');
  await field(page, 'Domain').fill('mail.acme.example');
  await page.keyboard.press('Enter');
  await expectText(page, data.subject);
  await expectAccessible(page);
  await follow(link(page, data.subject));
  await page.reload();
  for (const place of ['subject', 'html', 'filename', 'description']) await expectText(page, markup(place));
  await expectText(page, '9 bytes');
  expect(await page.getByRole('main').locator('img, b, iframe').count()).toBe(0);
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    link(page, markup('filename')).click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toBe('Total: 12');

  await button(page, 'Replay').click();
  await button(page.getByRole('dialog'), 'Replay').click();
  await link(page, 'See its attempts').click();
  await expectText(page, 'Attempt 1 · Replay');
  const [original, replay] = endpoint.requests;
  expect(replay.json.data.replay_of).toBe(original.json.event_id);
});
