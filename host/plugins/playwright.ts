// `heal-sdk/playwright`: all of `@playwright/test`, with flows and with locators that heal.
import { expect as plainExpect, mergeExpects as plainMergeExpects, type BrowserContext } from '@playwright/test';
import { usageError } from '../../sdk/model/problem.js';
import { registerEngine } from '../locators/agent-link.js';
import { healing } from '../locators/healing-expect.js';
import { quietContext } from '../locators/quiet-context.js';
import { Session } from '../locators/session.js';
import { trackBrowser, trackContext } from '../locators/tracked-pages.js';
import { pluginSettings } from '../run/config.js';
import { test as withFlows } from './playwright-test.js';

export * from '@playwright/test';
export { flowsIn, type FlowCase, type HealFixture } from './playwright-test.js';

export interface HealOptions {
  /** Learns the test's locators while it passes, and heals them when they break. `strict` fails on a heal instead. */
  healLocators: boolean | 'strict';
}

export const expect: typeof plainExpect = healing(plainExpect);

export const mergeExpects: typeof plainMergeExpects = (...all) => healing(plainMergeExpects(...all));

async function prepare(context: BrowserContext): Promise<void> {
  const session = Session.current;
  session?.start();
  await (session ? session.quietly(trackContext, context) : trackContext(context));
}

/** Playwright's `test`, with the fixture `heal` and the option `healLocators`. */
export const test = withFlows.extend<HealOptions & { healSession: void }>({
  healLocators: [false, { option: true }],

  healSession: [
    async ({ healLocators, actionTimeout, playwright }, use, info) => {
      if (!healLocators) return use();
      if (healLocators !== true && healLocators !== 'strict') {
        const why = `It is ${JSON.stringify(healLocators)}.`;
        throw usageError('The option healLocators is not valid.', why, "Set it to true, false or 'strict'.");
      }
      const { settings } = await pluginSettings({});
      await registerEngine(playwright.selectors);
      const isStrict = healLocators === 'strict' || settings.healing === 'strict';
      const quietly = await quietContext();
      const session = new Session({ info, settings, isStrict, actionTimeout, quietly });
      Session.current = session;
      await use();
      Session.current = undefined;
      await session.finish();
    },
    { auto: true, box: true },
  ],

  browser: [
    async ({ browser, playwright }, use, { project }) => {
      // A page that `beforeAll` opens serves tests that have not begun yet.
      const isOn = !!(project.use as Partial<HealOptions>).healLocators;
      if (isOn) await registerEngine(playwright.selectors);
      trackBrowser(browser, async (context) => (isOn || Session.current ? prepare(context) : undefined));
      await use(browser);
    },
    { scope: 'worker', box: true },
  ],

  // A team's own fixture may bring a context from elsewhere, such as a persistent one.
  page: [
    async ({ page }, use) => {
      if (Session.current) await prepare(page.context());
      await use(page);
    },
    { scope: 'test', box: true },
  ],
});
