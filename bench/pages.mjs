// Locators made on old copies of real sites, judged on copies from one to five years later (see README.md).
// Each pair is judged again with its element taken out of the new page.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONTENDERS } from './contenders.mjs';
import { launch, newPage } from './drive.mjs';
import { chosen, contenderNames, save, SDK_MOUNT, SDK_TAG, verbose } from './options.mjs';
import { servePage } from './serve.mjs';
import { describe, line, tally } from './tally.mjs';

const PAGES = process.env.BENCH_PAGES;
const read = (site, file) => readFileSync(join(PAGES, site, file), 'utf8');
const labels = (site, file) => (existsSync(join(PAGES, site, file)) ? JSON.parse(read(site, file)) : []);

/** Runs in the page. Nested elements count as one target where they share a link or button, or cover the same area. */
function compare(found, truth) {
  const text = (element) => element.textContent.replace(/\s/g, '');
  const [outer, inner] = found.contains(truth) ? [found, truth] : truth.contains(found) ? [truth, found] : [];
  if (!outer) {
    const [a, b] = [found, truth].map(
      (element) => element.closest('a[href]') ?? element.querySelector('a[href]:only-child'),
    );
    return a && b && a.href === b.href && text(a).toLowerCase() === text(b).toLowerCase() ? 'twin' : 'wrong';
  }
  const control = inner.closest('a, button');
  if (outer === inner || (control && control === outer.closest('a, button'))) return 'right';
  const [p, q] = [outer.getBoundingClientRect(), inner.getBoundingClientRect()];
  const span = (from, to) => Math.max(0, Math.min(p[to], q[to]) - Math.max(p[from], q[from]));
  const shared = span('left', 'right') * span('top', 'bottom');
  const sameArea = shared / (p.width * p.height + q.width * q.height - shared) >= 0.5;
  const sameText =
    text(outer) === text(inner) && outer.querySelectorAll('a, button, input, select, textarea').length <= 1;
  return shared && (sameArea || sameText) ? 'right' : 'wrong';
}

/** Runs in the page: takes out an element with its link or button and the wrappers that hold nothing else. Returns the undo. */
function takeOut(element) {
  let outer = element.closest('a, button') ?? element;
  const alone = (node) => [...node.parentElement.children].every((other) => other === node || other.hidden);
  while (
    outer.parentElement !== document.body &&
    alone(outer) &&
    outer.parentElement.textContent.trim() === outer.textContent.trim()
  ) {
    outer = outer.parentElement;
  }
  const mark = new Comment();
  outer.replaceWith(mark);
  return () => mark.replaceWith(outer);
}

async function measure(page, server, site) {
  const pairs = [...labels(site, 'pairs.json'), ...labels(site, 'deleted.json')];
  const rows = pairs.map(() => Object.fromEntries(contenderNames.map((name) => [name, {}])));

  async function judge(index, key, truth) {
    for (const name of contenderNames) {
      const cell = rows[index][name];
      const found = await CONTENDERS[name].find(page, cell.locator);
      if (found.length !== 1) cell[key] = key === 'present' ? 'refused' : 'right';
      else if (!truth) cell[key] = 'wrong';
      else cell[key] = await found[0].evaluate(compare, truth);
      if (verbose && ['wrong', 'refused'].includes(cell[key])) {
        console.log(
          `  ${site} #${index} (${key}) ${name}: ${cell[key]} ${cell[key] === 'wrong' ? await found[0].evaluate(describe) : ''} for ${rows[index].was}`,
        );
      }
    }
  }

  await server.show(page, read(site, 'old.html'));
  for (const [index, pair] of pairs.entries()) {
    const target = page.locator(`xpath=${pair.old}`);
    rows[index].was = await target.evaluate(describe);
    for (const name of contenderNames) rows[index][name].locator = await CONTENDERS[name].make(target);
  }

  await server.show(page, read(site, 'new.html'));
  for (const [index, pair] of pairs.entries()) {
    if (!pair.new) {
      await judge(index, 'removed', null);
      continue;
    }
    const truth = await page.locator(`xpath=${pair.new}`).elementHandle();
    await judge(index, 'present', truth);
    const undo = await truth.evaluateHandle(takeOut);
    await judge(index, 'removed', truth);
    await undo.evaluate((putBack) => putBack());
  }
  return rows;
}

const browser = await launch();
const page = await newPage(browser, { width: 1920, height: 1080 });
const server = await servePage({ mounts: SDK_MOUNT, inject: SDK_TAG });
const tiers = { real: [], rebuilt: [] };
for (const site of chosen(readdirSync(PAGES).filter((name) => existsSync(join(PAGES, name, 'pairs.json'))))) {
  const rows = await measure(page, server, site);
  tiers[site.split('-')[0]].push(...rows);
  if (verbose) for (const name of contenderNames) console.log(line(site, rows, name));
}
await Promise.all([browser.close(), server.close()]);

const groups = { ...tiers, all: Object.values(tiers).flat() };
for (const [label, rows] of Object.entries(groups))
  for (const name of contenderNames) console.log(line(label, rows, name));
save(Object.fromEntries(contenderNames.map((name) => [name, tally(groups.all, name)])));
