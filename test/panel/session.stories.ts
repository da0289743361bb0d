import { expect } from 'vitest';
import { button, expectAccessible, expectText, field, it, link } from './browser.js';

async function paste(page, token) {
  await field(page, 'Access token').fill(token);
  await page.keyboard.press('Enter');
}

it('that expires asks for a new token, and returns to the half-filled form', async ({
  page,
  open,
  mlnd,
  tenant,
}) => {
  await page.goto('/webhooks/new');
  await paste(page, 'not a token');
  await expectText(page, "This is not a tenant's token");
  await expectAccessible(page);
  await paste(page, tenant.token);
  await field(page, 'Description').fill('Half done');

  await open('/webhooks/new', await mlnd.token({ tenant_id: tenant.id, exp: 1 }));
  await expectText(page, 'The token has expired');
  expect(page.url()).toBe(`${mlnd.url}/webhooks/new`);
  await paste(page, `Bearer ${tenant.token}`);
  await field(page, 'Description').waitFor();
  expect(await field(page, 'Description').inputValue()).toBe('Half done');

  await button(page, 'Sign out').click();
  await page.reload();
  await expectText(page, 'Sign in to MailLand Webhooks');
});

it("that may only read sees no control that writes, and nothing of the last tenant's", async ({
  page,
  open,
  mlnd,
  tenant,
  subscribe,
}) => {
  const { webhook } = await subscribe(410, { pauseThreshold: 1, description: 'Orders' });
  await tenant.emit();
  const [{ publicId }] = await tenant.rows(webhook, 1);
  const writes = page
    .locator('a, button')
    .filter({ hasText: /^\s*(Add|Edit|Send|Resume|Retry|Rotate|Disable|Delete|Mark|Create|Save)\b/ });
  const views = {
    [`/webhooks/${webhook.id}/attempts/${publicId}`]: 'Request body',
    [`/webhooks/${webhook.id}/settings`]: 'This webhook was paused',
    [`/webhooks/${webhook.id}/edit`]: 'Your token can read',
    '/notifications': '410 Gone',
    '/webhooks': 'Orders',
  };

  const token = await mlnd.token({ tenant_id: tenant.id, scope: 'webhooks:read' });
  for (const [path, text] of Object.entries(views)) {
    await open(path, token);
    await expectText(page, text);
    expect(await writes.allTextContents(), path).toEqual([]);
  }

  await open('/webhooks', (await mlnd.tenant()).token);
  await expectText(page, 'No webhooks yet');
  expect(await writes.count()).toBe(1);
});

it('is told what is missing or unreachable, and can try again', async ({ page, open }) => {
  await open(`/webhooks/wh_${'0'.repeat(24)}`);
  await expectText(page.getByRole('alert'), 'There is no');

  await page.route('**/v1/inbound*', (route) => route.abort());
  await link(page, 'Inbound mail').click();
  await page.getByRole('status', { name: 'Loading…' }).waitFor();
  await expectText(page, 'The server could not be reached');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await expectText(page, 'No inbound mail yet');
});
