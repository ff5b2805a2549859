// Each locator that an export writes must give Playwright the recorded element, and no other.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { exportFlow } from '../../scripts/built/sdk.mjs';
import { PAGES } from '../../test-fixtures/mutations/pages.js';
import { CHANGED, GONE, UNCHANGED } from '../../test-fixtures/mutations/scenarios.js';
import { browser, flowOf } from './support/flows.mjs';
import { ROOT, sendPage, startSite } from './support/site.mjs';

const SDK = readFileSync(`${ROOT}dist/heal-sdk.js`, 'utf8');
const CASES = ['names', 'gestures', 'markup', 'workbench'];

const site = await startSite(
  Object.fromEntries(
    CASES.map((name) => [
      `/${name}`,
      (_, response) => sendPage(response, readFileSync(`${ROOT}test-fixtures/cases/${name}.html`)),
    ]),
  ),
);
const page = await browser.newPage();
after(() => page.close());

async function open(path) {
  await page.goto(site.origin + path, { waitUntil: 'networkidle' });
  await page.evaluate(`window[Symbol.for('heal.driven')] = true; ${SDK}`);
}

/** Runs in the page. Numbers the shown elements that fit, and gives their fingerprints. */
function fingerprintAll(selector) {
  const within = (root) =>
    [...root.querySelectorAll('*')].flatMap((one) => [one, ...(one.shadowRoot ? within(one.shadowRoot) : [])]);
  const shown = within(document.body).filter((one) => one.matches(selector) && one.checkVisibility());
  for (const [number, element] of shown.entries()) element.testNumber = number;
  return shown.map((element) => heal.fingerprint(element));
}

/** For each element: the exported locator, and whether it gives that element alone. */
async function locatorsOn(selector = '*') {
  const fingerprints = await page.evaluate(fingerprintAll, selector);
  const steps = fingerprints.map((fingerprint) => ['hover', { target: { name: 'it', fingerprint } }]);
  const codes =
    exportFlow(flowOf(steps), 'playwright').files[0].text.match(/(?<=await )page\..*(?=\.hover\(\);)/g) ?? [];
  assert.equal(codes.length, steps.length);
  return Promise.all(
    codes.map(async (code, number) => {
      const found = await new Function('page', `return ${code}`)(page).evaluateAll((all) =>
        all.map((one) => one.testNumber),
      );
      return { code, isRight: found.join() === String(number), count: found.length };
    }),
  );
}

const faultsIn = (locators) => locators.flatMap(({ code, isRight, count }) => (isRight ? [] : `${code}: ${count}`));

for (const path of [
  ...CASES.map((name) => `/${name}`),
  ...['index', 'second'].map((name) => `/reference/${name}.html`),
  ...['index', 'products', 'cart', 'checkout'].map((name) => `/demo/${name}.html`),
]) {
  test(`the exported locators of ${path} find their elements`, async () => {
    await open(path);
    assert.deepEqual(faultsIn(await locatorsOn()), []);
  });
}

test('so do those of the pages that healing is tested on', async () => {
  await open('/reference/second.html');
  const scenarios = [...UNCHANGED, ...CHANGED, ...GONE].map(([, before]) => [before, '[t]']);
  const faults = [];
  for (const [html, selector] of [...Object.values(PAGES).map((html) => [html, '*']), ...new Map(scenarios)]) {
    await page.evaluate((html) => document.body.setHTMLUnsafe(html), html);
    faults.push(...faultsIn(await locatorsOn(selector)));
  }
  assert.deepEqual(faults, []);
});

test('role and name stay the first choice wherever Playwright reads them as Heal does', async () => {
  await open('/names');
  const names = (await locatorsOn()).flatMap(
    ({ code }) => /^page\.getByRole\('\w+', \{ name: '(.*)',/.exec(code)?.[1] ?? [],
  );
  for (const name of ['Days', 'Count', 'Tidy', 'No break', 'Line break', 'Discard', 'Shop', 'Good', 'Slotted'])
    assert.ok(names.includes(name), `${name} is not among ${names}`);
});
