// Locators made on each app's old version, judged step by step on its new one. The flow is driven by its true
// selectors, so one miss does not spoil the next step. Each step is judged again with its element taken out.
import { CONTENDERS } from './contenders.mjs';
import { launch, newPage, perform, sameControl, settle } from './drive.mjs';
import { chosen, contenderNames, save, SDK_MOUNT, SDK_TAG, verbose } from './options.mjs';
import { listApps, serve } from './serve.mjs';
import { describe, line, tally } from './tally.mjs';

/** Drives the flow, calls `before(page, step, index)` ahead of each step, and waits for the outcome. */
async function drive(browser, site, version, before) {
  const page = await newPage(browser);
  try {
    site.setVersion(version);
    await page.goto(site.url);
    for (const [index, step] of site.flow.steps.entries()) {
      await settle(page, step, version);
      await before(page, step, index);
      await perform(page, step, version);
    }
    await page.waitForFunction(site.flow.outcome[version]);
  } finally {
    await page.context().close();
  }
}

/** Runs in the page: takes out a control with its labels and the wrappers that hold nothing else. Returns the undo. */
function takeOut(element) {
  const alone = (node) =>
    node.parentElement?.children.length === 1 && node.parentElement.textContent.trim() === node.textContent.trim();
  let outer = element.closest('a, button, label') ?? element;
  while (alone(outer)) outer = outer.parentElement;
  const parts = [outer, ...(element.labels ?? []), ...(outer.control ? [outer.control] : [])];
  const marks = parts
    .filter((part) => !parts.some((other) => other !== part && other.contains(part)))
    .map((part) => [part, new Comment()]);
  for (const [part, mark] of marks) part.replaceWith(mark);
  return () => marks.forEach(([part, mark]) => mark.replaceWith(part));
}

async function measure(browser, app) {
  const site = await serve({ app, mounts: SDK_MOUNT, inject: SDK_TAG });
  const rows = site.flow.steps.map(() => Object.fromEntries(contenderNames.map((name) => [name, {}])));

  async function judge(page, step, index, key, truth) {
    for (const name of contenderNames) {
      const cell = rows[index][name];
      const found = await CONTENDERS[name].find(page, cell.locator);
      if (found.length !== 1) cell[key] = truth ? 'refused' : 'right';
      else cell[key] = truth && (await found[0].evaluate(sameControl, { truth, action: step.do })) ? 'right' : 'wrong';
      if (verbose && cell[key] !== 'right') {
        console.log(
          `  ${app} step ${index + 1} (${key}) ${name}: ${cell[key]} ${cell[key] === 'wrong' ? await found[0].evaluate(describe) : ''} for ${step.new}`,
        );
      }
    }
  }

  try {
    await drive(browser, site, 'old', async (page, step, index) => {
      for (const name of contenderNames)
        rows[index][name].locator = await CONTENDERS[name].make(page.locator(step.old));
    });
    await drive(browser, site, 'new', async (page, step, index) => {
      if (step.new === null) return judge(page, step, index, 'removed', null);
      const truth = await page.locator(step.new).elementHandle();
      await judge(page, step, index, 'present', truth);
      // Taking out the focused element would close editors and menus under the flow.
      if (await truth.evaluate((element) => element.parentElement?.matches(':focus-within') ?? true)) return;
      const undo = await truth.evaluateHandle(takeOut);
      await judge(page, step, index, 'removed', null);
      await undo.evaluate((putBack) => putBack());
    });
    return rows;
  } finally {
    await site.close();
  }
}

const browser = await launch();
const all = [];
const broken = [];
for (const app of chosen(listApps())) {
  try {
    const rows = await measure(browser, app);
    all.push(...rows);
    for (const name of contenderNames) console.log(line(app, rows, name));
  } catch (error) {
    broken.push(app);
    console.log(`${app}: could not be measured: ${error.message}`);
  }
}
await browser.close();
for (const name of contenderNames) console.log(line('all', all, name));
save({ broken, ...Object.fromEntries(contenderNames.map((name) => [name, tally(all, name)])) });
process.exitCode = broken.length ? 1 : 0;
