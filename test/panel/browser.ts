import axe from 'axe-core';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { expect } from 'vitest';
import { locate } from '../../apps/cli/src/local/programs.js';
import { testsOn } from '../support/tests-on.js';

interface Fixtures {
  browser: Browser;
  /** In a profile of its own. Its test fails if it throws, breaks the security policy or asks another origin. */
  page: Page;
  /** Opens a view through a link that signs in, by default as the test's tenant. */
  open: (path: string, token?: string) => Promise<unknown>;
}

export const it = testsOn({ settings: { MLND_RETRY_SCHEDULE: '1h' } }).extend<Fixtures>({
  browser: [
    // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await chromium.launch({
        executablePath: locate('chromium').chromium,
        // Playwright's own flags turn off background networking, updates and sync.
        args: ['--disable-gpu', '--disable-quic'],
      });
      await use(browser);
      await browser.close();
    },
    { scope: 'file' },
  ],
  page: async ({ browser, mlnd }, use) => {
    const page = await browser.newPage({
      baseURL: mlnd.url,
      locale: 'en-US',
      timezoneId: 'Asia/Tehran',
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url().startsWith(mlnd.url) || faults.push(request.url()));
    page.on(
      'console',
      (line) => /Content.Security.Policy|Trusted/.test(line.text()) && faults.push(line.text()),
    );
    await use(page);
    await page.close();
    if (faults.length > 0) throw new Error(`The page misbehaved: ${faults.join('; ')}`);
  },
  open: ({ page, tenant }, use) => use((path, token = tenant.token) => page.goto(`${path}#token=${token}`)),
});

type Scope = Page | Locator;

export const expectText = (scope: Scope, text: string | RegExp) =>
  scope.getByText(text).filter({ visible: true }).first().waitFor();

export const button = (scope: Scope, name: string | RegExp) =>
  scope.getByRole('button', { name, exact: true });
export const link = (scope: Scope, name: string | RegExp) => scope.getByRole('link', { name }).first();
export const field = (scope: Scope, label: string) => scope.getByLabel(label, { exact: true });
export const logRows = (page: Page) =>
  page.getByRole('list', { name: 'Attempts', exact: true }).getByRole('link');

/** The router changes the address some time after the click, and a reload before then stays on the old view. */
export async function follow(anchor: Locator) {
  const address = await anchor.evaluate((element: HTMLAnchorElement) => element.href);
  await anchor.click();
  await anchor.page().waitForURL(({ href }) => href === address);
}

/** No serious finding by axe, and neither the page nor its navigation wider than the window. */
export async function expectAccessible(page: Page) {
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run({ preload: false, resultTypes: ['violations'] })`,
  );
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  expect(findings, page.url()).toEqual([]);
  const overflowing = await page
    .locator('html, nav')
    .evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map(({ tagName }) => tagName),
    );
  expect(overflowing, page.url()).toEqual([]);
}
