// Takes the pictures of docs/runner.md from the built product. With --both FOLDER, every screen in both themes.
import { mkdir, readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS, serveDist } from '../built/browser.mjs';
import { inProject } from '../project.mjs';

const IN_DOCS = {
  dashboard: 'light',
  flows: 'dark',
  flow: 'light',
  live: 'light',
  report: 'dark',
  heals: 'light',
  settings: 'dark',
};
const DAY = 86_400_000;

const { both } = parseArgs({ options: { both: { type: 'string' } } }).values;
const folder = both ?? inProject('docs/pictures');
await mkdir(folder, { recursive: true });

const server = await serveDist({ port: 24_525 });
const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, locale: 'en-GB' });
const button = (name) => page.getByRole('button', { name, exact: true });
const open = (name) => page.getByRole('banner').getByRole('link', { name }).click();

async function picture(name) {
  await page.mouse.move(640, 0);
  for (const colorScheme of both ? ['light', 'dark'] : [IN_DOCS[name]].filter(Boolean)) {
    await page.emulateMedia({ colorScheme });
    await page.getByText('Loading the capture').first().waitFor({ state: 'detached' });
    await page.waitForTimeout(600);
    await page.screenshot({ path: `${folder}/runner-${name}${both ? `-${colorScheme}` : ''}.png` });
  }
}

const demo = JSON.parse(await readFile(inProject('dist/demo/checkout.flow.json'), 'utf8'));
const variables = Object.fromEntries(demo.secrets.map((name) => [name, 'any-password']));
const signedIn = demo.steps.findIndex(({ command }) => command === 'click') + 1;
const added = demo.steps.findIndex(({ command }, index) => command === 'click' && index >= signedIn) + 1;
const part = (id, name, suite, tags, steps) => ({ ...demo, id, name, description: undefined, suite, tags, steps });
const expecting = (text) => ({ id: 'expect', command: 'assertPageText', timeout: 500, args: { text } });

const signIn = part('sign-in', 'Sign in', 'Account', ['smoke'], demo.steps.slice(0, signedIn));
const addToCart = part('add', 'Add to the cart', 'Shop', ['smoke', 'cart'], demo.steps.slice(0, added));
const offer = part('offer', 'See the winter offer', 'Shop', ['offers'], [...signIn.steps, expecting('Winter offer')]);

/** A real run, with the clock set back so that the dashboard has a history. */
const run = (flow, daysAgo = 0) =>
  page.evaluate(
    async ({ flow, variables, back }) => {
      const { now } = Date;
      Date.now = () => now() - back;
      await heal.run(flow, { variables }).finally(() => (Date.now = now));
    },
    { flow, variables, back: daysAgo * DAY },
  );

try {
  await page.goto(server.runnerUrl);
  await button('Try the demo').waitFor();
  await picture('welcome');
  for (const daysAgo of [11, 10, 9, 8, 7, 4, 3, 2, 1]) {
    for (const flow of [signIn, addToCart, offer].slice(0, daysAgo % 3 ? 1 + (daysAgo % 2) : 3))
      await run(flow, daysAgo);
  }
  await run(addToCart);
  await run({ ...demo, id: 'heal-demo' });
  await button('Restyle the app').click();
  await page.getByText(/^Passed with/).waitFor({ timeout: 60_000 });
  await picture('live');
  await open('Heals');
  await button('Got it').click();
  await picture('heals');
  await run(offer);
  await picture('live-failed');
  await page.getByRole('link', { name: 'Report' }).click();
  await page.getByRole('slider').waitFor();
  await picture('report');
  for (const name of ['Dashboard', 'Runs', 'Settings', 'Install', 'Record', 'Flows']) {
    await open(name);
    await picture(name.toLowerCase());
  }
  await page.getByRole('link', { name: demo.name, exact: true }).click();
  await page.getByRole('button', { name: /^Type/ }).first().click();
  await picture('flow');
  await button('Edit the details').click();
  await page.getByLabel('Needs').waitFor();
  await picture('details');
  await page.keyboard.press('Escape');
  await button('Add a step').click();
  await picture('palette');
} finally {
  await Promise.all([browser.close(), server.close()]);
}
