// Checks each app's flow without Heal: its true selectors drive both versions to the outcome, which was false before.
import { launch, newPage, perform, settle } from './drive.mjs';
import { chosen } from './options.mjs';
import { listApps, serve } from './serve.mjs';

async function check(page, site, version) {
  const { steps, outcome } = site.flow;
  page.setDefaultTimeout(8000);
  site.setVersion(version);
  await page.goto(site.url);
  await settle(page, steps[0], version);
  if (await page.evaluate(outcome[version]).catch(() => false)) throw new Error('the outcome holds before the flow');
  for (const step of steps) {
    await settle(page, step, version);
    await perform(page, step, version);
  }
  await page.waitForFunction(outcome[version]);
  return `${steps.length} steps`;
}

const browser = await launch();
for (const app of chosen(listApps())) {
  const site = await serve({ app });
  for (const version of ['old', 'new']) {
    const page = await newPage(browser);
    const result = await check(page, site, version).catch((error) => ((process.exitCode = 1), error.message));
    console.log(`${app} ${version}: ${result}`);
    await page.context().close();
  }
  await site.close();
}
await browser.close();
