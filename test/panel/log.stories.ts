import { expect } from 'vitest';
import { eventually } from '../support/eventually.js';
import { redirect } from '../support/receiver.js';
import { button, expectAccessible, expectText, field, follow, it, link, logRows } from './browser.js';

const expectRows = (page, count) => eventually(async () => expect(await logRows(page).count()).toBe(count));

it('holds still while attempts arrive, pages, and keeps its filters in the URL', async ({
  page,
  open,
  tenant,
  subscribe,
}) => {
  const { webhook, endpoint } = await subscribe();
  await tenant.emitTogether(...Array.from({ length: 35 }, () => ({})));
  await tenant.rows(webhook, 35);
  await open(`/webhooks/${webhook.id}`);
  await button(page, 'Load older').click();
  await expectRows(page, 35);

  const top = async () => [
    await logRows(page).first().getAttribute('href'),
    await logRows(page).first().boundingBox(),
  ];
  const before = await top();
  endpoint.answers(404);
  const failed = await tenant.emit();
  await button(page, 'Show 1 new attempt').waitFor();
  expect(await top()).toEqual(before);
  await button(page, 'Show 1 new attempt').click();
  await expectText(logRows(page).first(), '404 Failed');

  await field(page, 'Outcome').selectOption('Failed');
  await field(page, 'Message ID').fill(failed.data.message_id);
  await field(page, 'Since').fill('2020-01-01T03:30');
  await page.keyboard.press('Enter');
  await page.waitForURL(/since=2020-01-01T00%3A00/);
  await page.reload();
  await expectRows(page, 1);
  expect(await field(page, 'Since').inputValue()).toBe('2020-01-01T03:30');

  await field(page, 'Event ID').fill('nonsense');
  await page.keyboard.press('Enter');
  await expectText(page, 'eventId must be an event_id');
  await button(page, 'Clear filters').click();
  await field(page, 'Follow').check();
  await expectRows(page, 30);
  endpoint.answers(202);
  await tenant.emit();
  await expectText(logRows(page).first(), '202 Delivered');
});

it('opens an attempt of a megabyte by keyboard, with its digits, hops and next try, and retries it', async ({
  page,
  open,
  mlnd,
  tenant,
  receiver,
  subscribe,
}) => {
  const markup = '<img src="/v1/from-response" onerror="throw 1">';
  const target = receiver.endpoint({ status: 503, body: markup }, 200);
  const { webhook } = await subscribe(redirect(307, target.url));
  const data = `{"message_id":"t_1","state_version":1,"n":9007199254740993,"f":1.0,"bulk":[${'1,'.repeat(500_000)}1]}`;
  await mlnd.kafka.publish(JSON.stringify(tenant.event({ data: 0 })).replace('"data":0', `"data":${data}`));

  await open(`/webhooks/${webhook.id}`);
  await logRows(page).first().press('Enter');
  const attempt = page.getByRole('region', { name: 'Attempt', exact: true });
  for (const text of [
    /"n": 9007199254740993,\s+"f": 1\.0,/,
    markup,
    `307 → ${target.url}`,
    /in 5\d minutes/,
  ]) {
    await expectText(attempt, text);
  }
  expect(await page.locator('*').count()).toBeLessThan(5000);
  await button(attempt, 'Copy Request body').click();
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe(target.requests[0].body.toString());

  await link(attempt, 'Close').press('Enter');
  await attempt.waitFor({ state: 'detached' });
  await page.keyboard.press('Enter');
  await button(attempt, 'Retry').press('Enter');
  await follow(link(attempt, 'Attempt 2 · Manual retry'));
  await page.reload();
  await expectText(attempt, 'The response had no body');
});

it('reads right to left in Persian, in the dark and on a phone, but for URLs and JSON', async ({
  page,
  open,
  tenant,
  subscribe,
}) => {
  const { webhook } = await subscribe(503, { description: 'سفارش‌ها' });
  await tenant.emit();
  const [{ publicId }] = await tenant.rows(webhook, 1);
  await open(`/webhooks/${webhook.id}/attempts/${publicId}`);
  await expectText(page, 'Next attempt');
  await expectAccessible(page);

  await button(page, 'Switch between light and dark').click();
  await button(page, 'فارسی').click();
  await page.setViewportSize({ width: 360, height: 740 });
  await page.reload();
  await expectText(page, 'تلاش بعدی');
  const styleOf = (locator, name) => locator.evaluate((element, key) => getComputedStyle(element)[key], name);
  const parts = [page.getByRole('main'), page.getByText(webhook.url), page.locator('pre')];
  expect(await Promise.all(parts.map((part) => styleOf(part, 'direction')))).toEqual(['rtl', 'ltr', 'ltr']);
  expect(await styleOf(parts[0], 'colorScheme')).toBe('dark');
  await expectAccessible(page);

  await link(page, 'وب‌هوک‌ها').click();
  await expectText(page.getByRole('table'), 'خطا: ۱ از ۱۰');
  await expectAccessible(page);
  await link(page, 'انواع رویداد').click();
  await link(page, 'message.bounced').click();
  await expectText(page, '550 5.1.1 no such user');
  await expectAccessible(page);
});
