import { expect } from 'vitest';
import { codeIn } from '../operations/manual.js';
import { eventually } from '../support/eventually.js';
import { button, expectAccessible, expectText, field, it, link } from './browser.js';

it('is created, tested, paused by failures, fixed, resumed and traced', async ({
  page,
  open,
  tenant,
  receiver,
}) => {
  const endpoint = receiver.endpoint();
  await open('/');
  await link(page, 'Add your first webhook').click();
  expect(page.url()).not.toContain('token');

  await field(page, 'Endpoint URL').fill(endpoint.url.replace('https', 'http'));
  await field(page, 'Description').fill('Orders');
  await page.getByLabel('Only the types I choose').check();
  await page.getByLabel(/^message\.delivered.*It can still bounce/).check();
  expect(await page.getByLabel(/^message\.opened Not available/).isDisabled()).toBe(true);
  await page.getByText('Advanced settings').click();
  await field(page, 'Pause threshold').fill('2');
  await button(page, 'Create webhook').click();
  await expectText(page.locator('.field', { has: field(page, 'Endpoint URL') }).getByRole('alert'), /https/i);
  await expectAccessible(page);
  await field(page, 'Endpoint URL').fill(endpoint.url);
  await page.keyboard.press('Enter');

  await button(page, 'Copy Signing secret').click();
  const secret = await page.evaluate('navigator.clipboard.readText()');
  for (const [name, language] of Object.entries({
    PHP: 'php',
    Go: 'go',
    Python: 'python',
    'Node.js': 'js',
  })) {
    await page.getByRole('tab', { name }).click();
    const verifier = await page.getByRole('tabpanel', { name }).locator('pre').textContent();
    expect(verifier).toBe(codeIn('receiving.md', language));
  }
  await expectAccessible(page);
  await button(page, 'I have saved it').click();

  const dialog = page.getByRole('dialog');
  await button(page, 'Send test').click();
  await button(dialog, 'Send test').click();
  await expectText(dialog, 'Your endpoint accepted the test');
  await expectText(dialog, 'would arrive now');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  const { verify } = await import(`data:text/javascript,${encodeURIComponent(codeIn('receiving.md', 'js'))}`);
  const [{ body, headers }] = endpoint.requests;
  expect(
    [body, `${body.toString()} `].map((each) => verify(each, headers['x-mlnd-signature'], secret)),
  ).toEqual([true, false]);

  endpoint.answers(410);
  await tenant.emit();
  await expectText(page, 'Failing: 1 of 2');
  await tenant.emit();
  await link(page, 'Notifications 1 Unread').click();
  const missed = await tenant.emit();
  await expectText(page, '2 attempts failed in a row; the last: 410 Gone');
  await page.setViewportSize({ width: 360, height: 740 });
  await expectAccessible(page);
  await button(page, 'Mark as read').click();
  await link(page, /^Notifications$/).waitFor();

  await link(page, endpoint.url).click();
  await expectText(page, '3 events are undelivered');
  await link(page, /^Events$/).click();
  await expectText(page.getByRole('table'), 'Missed');
  await expectAccessible(page);
  endpoint.answers(200);
  await button(page, 'Resume and send undelivered').click();
  await expectText(page, 'Recovery completed');
  await expectText(page, '3 events queued');
  await expect
    .poll(() =>
      page
        .getByRole('table')
        .getByText(/^Delivered$/)
        .count(),
    )
    .toBe(3);
  expect(endpoint.requests).toHaveLength(6);

  await link(page, 'Messages').click();
  await field(page, 'Message ID').fill(missed.data.message_id);
  await page.keyboard.press('Enter');
  await expectText(page.getByRole('listitem').filter({ hasText: 'Orders' }).last(), '200 Delivered');
  await expectAccessible(page);
});

it('is edited, given a new secret, disabled and deleted, each after asking', async ({
  page,
  open,
  tenant,
  subscribe,
}) => {
  const { webhook, endpoint } = await subscribe(200, { headers: { 'X-Kept': 'a', 'X-Gone': 'b' } });
  await open(`/webhooks/${webhook.id}/edit`);
  await page.getByText('Advanced settings').click();
  await button(page, 'Remove header').last().click();
  await field(page, 'Rate limit').fill('0');
  await page.getByText('Advanced settings').click();
  await button(page, 'Save changes').click();
  await expectText(page, 'must be a whole number');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expectText(page, '1 attempt a second');
  await expectAccessible(page);

  const dialog = page.getByRole('dialog');
  async function confirm(action: string, effect: string) {
    await button(page, action).click();
    await expectText(dialog, effect);
    await button(dialog, action).click();
  }
  await confirm('Rotate secret', 'stops working at once');
  const secret = await page.getByText(/^whsec_/).textContent();
  await button(page, 'I have saved it').click();
  await tenant.emit();
  const [request] = await endpoint.received();
  expect(request.isSignedWith(secret)).toBe(true);
  expect([request.headers['x-kept'], request.headers['x-gone']]).toEqual(['a', undefined]);

  await confirm('Disable', 'until you resume it');
  await expectText(page, 'This webhook is disabled');
  await confirm('Delete webhook', 'cannot be undone');
  await expectText(page, 'No webhooks yet');
});

it('shows its recovery after a reload, and cancels it', async ({ page, open, tenant, subscribe }) => {
  const { webhook } = await subscribe(200, { rateLimit: 1 });
  await tenant.patch(webhook.path, { isActive: false });
  await tenant.emitTogether(...Array.from({ length: 200 }, () => ({})));
  await eventually(async () => expect((await tenant.read(`${webhook.path}/stats`)).undelivered).toBe(200));

  await open(`/webhooks/${webhook.id}/events?status=undelivered`);
  await expectText(page.getByRole('table'), 'Missed');
  await button(page, 'Resume only').click();
  await button(page, 'Send undelivered events').click();
  await button(page.getByRole('dialog'), 'Send undelivered events').click();
  await page.getByRole('progressbar').waitFor();
  await page.reload();
  await page.getByRole('progressbar').waitFor();
  await expectAccessible(page);
  await button(page, 'Cancel recovery').click();
  await expectText(page, 'Recovery stopped');
});

it('is created once although the first answer was lost', async ({ page, open, tenant, receiver }) => {
  await open('/');
  await link(page, 'Add your first webhook').click();
  await field(page, 'Endpoint URL').fill(receiver.endpoint().url);
  await page.route('**/v1/webhooks', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, 'Create webhook').click();
  await expectText(page, 'The server could not be reached');

  await button(page, 'Create webhook').click();
  await expectText(page, 'Your earlier try did create the webhook');
  await button(page, 'Settings').click();
  await button(page, 'Rotate secret').waitFor();
  expect(await tenant.list('/v1/webhooks')).toHaveLength(1);
});

it('among a hundred has its chart read only once it is in sight', async ({
  page,
  open,
  tenant,
  receiver,
}) => {
  await Promise.all(
    Array.from({ length: 100 }, () => tenant.createWebhook({ url: receiver.endpoint().url })),
  );
  const charted = new Set();
  page.on(
    'request',
    (request) => request.url().includes('/stats') && charted.add(request.url().split('?')[0]),
  );

  await open('/webhooks');
  await expectText(page, '100 webhooks');
  await expectText(page.getByRole('row').nth(1), 'Never');
  await page.getByRole('row').last().scrollIntoViewIfNeeded();
  await expectText(page.getByRole('row').last(), 'Never');
  expect(charted.size).toBeLessThan(40);
});
