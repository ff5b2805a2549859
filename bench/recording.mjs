// Recording an app's flow, and judging a replay of it by what happened to the app.
//   passed       the run passed, and the app is in the state the flow leads to
//   refused      the run failed
//   false pass   the run passed, but the app is not in that state, or a click was left out: the worst result
//   stray        a press on a control that the flow does not use, whatever the run's result
// Where the new version has lost a control, the right result is a run that fails with all earlier steps done.
import { newPage, perform, settle } from './drive.mjs';
import { RECORDER_TAG, verbose } from './options.mjs';
import { compareTrail, followPresses } from './trail.mjs';

export async function withPage(browser, use) {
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

/** Returns the flow as a file would hold it, and the values of its secrets. */
export async function record(page, site) {
  const passwords = [];
  site.setVersion('old');
  site.setInject(RECORDER_TAG);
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
  const flow = JSON.parse(json);
  return { flow, secrets: Object.fromEntries(flow.secrets.map((name, index) => [name, passwords[index]])) };
}

/** What a person's own pass through this version touches, step by step. */
export async function trueTrail(page, site, version) {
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

/** `passed` is what the run says of itself. `reached` and `presses` are what the app saw. */
export function judge(site, version, truth, { passed, reached, presses }) {
  const mustFail = site.flow.steps.some((step) => step[version] === null);
  const { strays, skipped } = compareTrail(presses, truth);
  const complete = reached && !skipped.length;
  if (verbose) for (const { text, classes } of strays) console.log(`  ${version}, stray press on "${text || classes}"`);
  if (verbose && passed) for (const { selector } of skipped) console.log(`  ${version}, never pressed ${selector}`);

  let verdict;
  if (passed) verdict = complete && !mustFail ? 'passed' : 'false pass';
  else verdict = complete && mustFail ? 'passed' : 'refused';
  return { verdict, strays: strays.length };
}
