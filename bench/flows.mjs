// The main job, end to end: record each app's flow on its old version with real input, then replay the saved file
// in the runner page, in a fresh profile and without the SDK tag: on the old version, and after the upgrade.
//   passed       the run passed, and the app is in the state the flow leads to
//   refused      the run failed
//   false pass   the run passed, but the app is not in that state, or a click was left out: the worst result
//   stray        a press on a control that the flow does not use, whatever the run's result
// Where the new version has lost a control, the right result is a run that fails with all earlier steps done.
import { launch, newPage, perform, settle } from './drive.mjs';
import { chosen, save, SDK_MOUNT, SDK_TAG, verbose } from './options.mjs';
import { listApps, serve } from './serve.mjs';
import { compareTrail, followPresses } from './trail.mjs';

const RUN_LIMIT_MS = 120_000;

async function withPage(browser, use) {
  const page = await newPage(browser);
  try {
    return await use(page);
  } finally {
    await page.context().close();
  }
}

/** Runs in the page: the origin's web storage and databases as text. */
async function storedText() {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const stored = [{ ...localStorage }, { ...sessionStorage }];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames)
      stored.push(await done(database.transaction(store).objectStore(store).getAll()));
    database.close();
  }
  return JSON.stringify(stored);
}

/** Returns the flow as a file would hold it, and the passwords that were typed. */
async function record(page, site) {
  const passwords = [];
  site.setVersion('old');
  site.setInject(SDK_TAG);
  await page.goto(site.url);
  await page.evaluate((name) => heal.record.start({ name }), site.flow.name);
  for (const step of site.flow.steps) {
    await settle(page, step, 'old');
    if (step.do === 'fill' && (await page.locator(step.old).getAttribute('type')) === 'password')
      passwords.push(step.value);
    await perform(page, step, 'old');
  }
  await page.waitForFunction(site.flow.outcome.old);
  await page.waitForLoadState();
  const json = await page.evaluate(async () => JSON.stringify(await heal.record.stop()));
  site.setInject('');
  const kept = json + (await page.evaluate(storedText));
  if (passwords.some((password) => kept.includes(password))) throw new Error('the recording holds a password');
  return { flow: JSON.parse(json), passwords };
}

/** What a person's own pass through this version touches, step by step. */
async function trueTrail(page, site, version) {
  const presses = await followPresses(page);
  const truth = [];
  site.setVersion(version);
  await page.goto(site.url);
  for (const step of site.flow.steps.filter((step) => step[version] !== null)) {
    await settle(page, step, version);
    const target = page.locator(step[version]);
    const mark = await target.evaluate((element) => markOf(element));
    // A recorder may fold a click on a text field into the typing that follows.
    const onField = await target.evaluate((element) => element.matches(':read-write'));
    await perform(page, step, version);
    truth.push({ do: step.do, selector: step[version], onField, marks: [mark, ...presses.splice(0)] });
  }
  return truth;
}

async function replay(page, site, version, { flow, passwords }, truth) {
  const presses = await followPresses(page);
  site.setVersion(version);
  const runner = await page.goto(`${site.origin}/heal/heal-runner.html`);
  if (!runner.ok()) throw new Error('the build has no heal-runner.html');
  await page.waitForFunction(() => !!globalThis.heal?.run);
  const variables = Object.fromEntries(flow.secrets.map((name, index) => [name, passwords[index]]));
  const { run, ms } = await page.evaluate(
    async ({ flow, variables, limit }) => {
      const started = performance.now();
      const overdue = new Promise((_, fail) => setTimeout(() => fail(new Error('the run did not end')), limit));
      const run = await Promise.race([heal.run(flow, { variables }), overdue]);
      return { run: JSON.parse(JSON.stringify(run)), ms: performance.now() - started };
    },
    { flow, variables, limit: RUN_LIMIT_MS },
  );

  const app = page.frames().find((frame) => frame.url().startsWith(`${site.origin}/app/`));
  const reached = await app?.waitForFunction(site.flow.outcome[version], null, { timeout: 3000 }).then(
    () => true,
    () => false,
  );
  const mustFail = site.flow.steps.some((step) => step[version] === null);
  const failure = run.steps.findIndex((step) => step.status === 'failed');
  if (verbose && failure >= 0) console.log(`  ${version}, step ${failure + 1}:`, run.steps[failure].problem);

  const { strays, skipped } = compareTrail(presses, truth);
  const complete = reached && !skipped.length;
  if (verbose) for (const { text, classes } of strays) console.log(`  ${version}, stray press on "${text || classes}"`);
  if (verbose && run.status === 'passed')
    for (const { selector } of skipped) console.log(`  ${version}, never pressed ${selector}`);

  let verdict;
  if (run.status === 'passed') verdict = complete && !mustFail ? 'passed' : 'false pass';
  else verdict = complete && mustFail ? 'passed' : 'refused';
  return { verdict, strays: strays.length, heals: run.steps.filter((step) => step.status === 'healed').length, ms };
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
    const replayOn = async (version) => {
      const truth = await withPage(browser, (page) => trueTrail(page, site, version));
      const crashed = (error) => ({ verdict: `error (${error.message.split('\n')[0]})`, strays: 0, heals: 0, ms: 0 });
      return withPage(browser, (page) => replay(page, site, version, recording, truth)).catch(crashed);
    };
    const [same, upgraded] = [await replayOn('old'), await replayOn('new')];
    const playwrightMs = await withPage(browser, (page) => timePlaywright(page, site)).catch(() => undefined);
    results.push({ same, upgraded, playwrightMs });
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
};
console.log(JSON.stringify(figures));
save(figures);
