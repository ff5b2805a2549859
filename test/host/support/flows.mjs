// Builds flows as the recorder would write them, and runs them on each stage.
import { readFileSync } from 'node:fs';
import { after } from 'node:test';
import { launchBrowser, runOnPage } from '../../../scripts/built/host.mjs';
import { parseFlow } from '../../../scripts/built/sdk.mjs';
import { ROOT } from './site.mjs';

export { at, failuresOf } from '../../support/flows.mjs';

export const browser = await launchBrowser();
after(() => browser.close());

const SDK = readFileSync(`${ROOT}dist/heal-sdk.js`, 'utf8');

/** Fingerprints the elements that these selectors name. `[frame, selector]` names one in a frame. */
export async function takeTargets(url, selectors) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.evaluate(`window[Symbol.for('heal.driven')] = true; ${SDK}`);
  const print = (locator) => locator.evaluate((element) => top.heal.fingerprint(element));
  const targets = {};
  for (const [name, selector] of Object.entries(selectors)) {
    const [frame, inner] = [selector].flat();
    targets[name] = inner
      ? {
          name,
          frames: [await print(page.locator(frame))],
          fingerprint: await print(page.frameLocator(frame).locator(inner)),
        }
      : { name, fingerprint: await print(page.locator(selector)) };
  }
  await page.close();
  return targets;
}

/** Each step is `[command, args, more]`. */
export const flowOf = (steps, more = {}) =>
  parseFlow({
    format: 1,
    id: 'flow',
    name: 'A flow',
    start: 'fresh',
    ...more,
    steps: steps.map(([command, args = {}, rest], index) => ({ id: `s${index + 1}`, command, args, ...rest })),
  });

export async function runWithRealInput(flow, site, { context, ...options } = {}) {
  const page = await browser.newPage(context);
  try {
    const { run, ...rest } = await runOnPage(page, flow, { baseUrl: site.origin, ...options });
    return { ...run, ...rest };
  } finally {
    await page.close();
  }
}

export async function runInRunnerPage(flow, site, { variables } = {}) {
  const page = await browser.newPage();
  try {
    await page.goto(`${site.origin}/heal/heal-runner.html`);
    return await page.evaluate(([flow, variables]) => heal.run(flow, { variables }), [flow, variables]);
  } finally {
    await page.close();
  }
}

export const STAGES = { 'the Playwright stage': runWithRealInput, 'the runner page': runInRunnerPage };
