import { it } from 'vitest';
import { install, type Installation } from '../support/installation.js';
import { Feed } from './feed.js';

/** An `it` whose tests share an installation on which only a projector runs. */
export const projectorTest = it.extend<{ mlnd: Installation; feed: Feed }>({
  mlnd: [
    // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const mlnd = await install({ roles: ['projector'] });
      await use(mlnd);
      await mlnd.close();
    },
    { scope: 'file' },
  ],
  feed: async ({ mlnd, onTestFailed }, use) => {
    onTestFailed(() => console.error(mlnd.report()));
    const feed = await Feed.to(mlnd);
    await use(feed);
    await feed.close();
  },
});
