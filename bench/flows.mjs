// The main job, end to end: record each app's flow on its old version with real input, then replay the saved file
// in the runner page, in a fresh profile and without the SDK tag: on the old version, and after the upgrade.
// recording.mjs defines the verdicts.
import { launch, perform } from './drive.mjs';
import { chosen, save, SDK_MOUNT, verbose } from './options.mjs';
import { judge, record, trueTrail, withPage } from './recording.mjs';
import { listApps, serve } from './serve.mjs';
import { followPresses } from './trail.mjs';

const RUN_LIMIT_MS = 120_000;

async function replay(page, site, version, { flow, secrets }, truth) {
  const presses = await followPresses(page);
  site.setVersion(version);
  const runner = await page.goto(`${site.origin}/heal/heal-runner.html`);
  if (!runner.ok()) throw new Error('the build has no heal-runner.html');
  await page.waitForFunction(() => !!globalThis.heal?.run);
  const { run, ms } = await page.evaluate(
    async ({ flow, variables, limit }) => {
      const started = performance.now();
      const overdue = new Promise((_, fail) => setTimeout(() => fail(new Error('the run did not end')), limit));
      const run = await Promise.race([heal.run(flow, { variables }), overdue]);
      return { run: JSON.parse(JSON.stringify(run)), ms: performance.now() - started };
    },
    { flow, variables: secrets, limit: RUN_LIMIT_MS },
  );

  const app = page.frames().find((frame) => frame.url().startsWith(`${site.origin}/app/`));
  const reached = await app?.waitForFunction(site.flow.outcome[version], null, { timeout: 3000 }).then(
    () => true,
    () => false,
  );
  const failure = run.steps.findIndex((step) => step.status === 'failed');
  if (verbose && failure >= 0) console.log(`  ${version}, step ${failure + 1}:`, run.steps[failure].problem);

  const heals = run.steps.filter((step) => step.status === 'healed').length;
  return { ...judge(site, version, truth, { passed: run.status === 'passed', reached, presses }), heals, ms };
}

/** The same flow as a hand-written Playwright test would run it. */
async function timePlaywright(page, site) {
  site.setVersion('old');
  const started = performance.now();
  await page.goto(site.url);
  for (const step of site.flow.steps) await perform(page, step, 'old');
  await page.waitForFunction(site.flow.outcome.old, null, { timeout: 5000 });
  return performance.now() - started;
}

const browser = await launch();
const apps = chosen(listApps());
const results = [];
for (const app of apps) {
  const site = await serve({ app, mounts: SDK_MOUNT });
  try {
    const recording = await withPage(browser, (page) => record(page, site));
    const truths = {};
    const replayOn = async (version, changes) => {
      const truth = (truths[version] ??= await withPage(browser, (page) => trueTrail(page, site, version)));
      const crashed = (error) => ({ verdict: `error (${error.message.split('\n')[0]})`, strays: 0, heals: 0, ms: 0 });
      const changed = { ...recording, flow: { ...recording.flow, ...changes } };
      return withPage(browser, (page) => replay(page, site, version, changed, truth)).catch(crashed);
    };
    const [same, upgraded] = [await replayOn('old'), await replayOn('new')];
    const playwrightMs = await withPage(browser, (page) => timePlaywright(page, site)).catch(() => undefined);
    const unchecked = await replayOn('old', { checkOutcomes: false });
    results.push({ same, upgraded, playwrightMs, unchecked });
    const times = `${Math.round(same.ms)} ms, Playwright ${playwrightMs ? `${Math.round(playwrightMs)} ms` : 'raced the app'}`;
    console.log(
      `${app.padEnd(15)} unchanged: ${same.verdict}, ${same.heals} heals, ${times} | upgraded: ${upgraded.verdict}, ${upgraded.heals} heals | ${same.strays + upgraded.strays} strays`,
    );
  } catch (error) {
    console.log(`${app.padEnd(15)} error: ${error.message.split('\n')[0]}`);
  } finally {
    await site.close();
  }
}
await browser.close();

const sum = (list, pick) => list.reduce((total, item) => total + pick(item), 0);
const timed = results.filter(({ same, playwrightMs }) => same.verdict === 'passed' && playwrightMs);
const figures = {
  apps: apps.length,
  unchanged: sum(results, ({ same }) => same.verdict === 'passed'),
  needlessHeals: sum(results, ({ same }) => same.heals),
  upgraded: sum(results, ({ upgraded }) => upgraded.verdict === 'passed'),
  falsePasses: sum(
    results,
    ({ same, upgraded }) => (same.verdict === 'false pass') + (upgraded.verdict === 'false pass'),
  ),
  strays: sum(results, ({ same, upgraded }) => same.strays + upgraded.strays),
  timeVsPlaywright: timed.length
    ? +(sum(timed, ({ same }) => same.ms) / sum(timed, ({ playwrightMs }) => playwrightMs)).toFixed(2)
    : null,
  timeVsNoOutcomes: +(sum(results, ({ same }) => same.ms) / sum(results, ({ unchecked }) => unchecked.ms)).toFixed(2),
};
console.log(JSON.stringify(figures));
save(figures);
