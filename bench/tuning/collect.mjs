// Saves the signals of every candidate in every case, so that fit.mjs needs no browser.
// Usage: [BATCH=n] node bench/tuning/collect.mjs <steps|pages|fixtures> [name ...]      (after one `npm run bench`)
/* global compare, sameControl, takeOut */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'vite';
import { CACHE, CASES } from './cases.mjs';

const installed = (file) => import(pathToFileURL(join(CACHE, file)));
const { launch, newPage, perform, settle } = await installed('drive.mjs');
const { listApps, serve, servePage } = await installed('serve.mjs');

const [source, ...names] = process.argv.slice(2);
const isChosen = (name) => !names.length || names.some((part) => name.includes(part));
const mounts = { '/heal/': join(CACHE, `probe-${source}`) };

/** The probe, and a benchmark's own page-side rules. They are read as text, since importing a benchmark runs it. */
function scripts(...rules) {
  const code = rules.map(
    ([file, name]) => readFileSync(join(CACHE, file), 'utf8').match(new RegExp(`function ${name}\\(.*?^}`, 'ms'))[0],
  );
  return `<script src="/heal/probe.js"></script><script>${code.join('\n')}</script>`;
}

const save = (site, cases, file = site) =>
  writeFileSync(join(CASES, `${file}.json`), JSON.stringify(cases.map((one) => ({ site, ...one }))));

/** Runs in the page. */
function observeStep(truth, [print, action]) {
  const cases = [
    { present: true, ...heal.observe(print, (found) => (sameControl(found, { truth, action }) ? 'right' : 'wrong')) },
  ];
  if (!(truth.parentElement?.matches(':focus-within') ?? true)) {
    const undo = takeOut(truth);
    cases.push({ present: false, ...heal.observe(print, () => 'wrong') });
    undo();
  }
  return JSON.stringify(cases);
}

/** An upgrade taken backwards is as good a case of changed markup. */
async function collectApp(browser, app, [from, to]) {
  const site = await serve({ app, mounts, inject: scripts(['steps.mjs', 'takeOut'], ['drive.mjs', 'sameControl']) });
  const [fingerprints, cases] = [[], []];
  for (const version of [from, to]) {
    const page = await newPage(browser);
    site.setVersion(version);
    await page.goto(site.url);
    for (const [index, step] of site.flow.steps.entries()) {
      await settle(page, step, version);
      if (version === from)
        fingerprints.push(
          step[from] && (await page.locator(step[from]).evaluate((element) => heal.fingerprint(element))),
        );
      else if (fingerprints[index]) {
        const observed = step[to]
          ? JSON.parse(await page.locator(step[to]).evaluate(observeStep, [fingerprints[index], step.do]))
          : [
              {
                present: false,
                ...(await page.evaluate((print) => heal.observe(print, () => 'wrong'), fingerprints[index])),
              },
            ];
        cases.push(...observed.map((one) => ({ set: 'steps', id: `${app}#${index + 1}`, ...one })));
      }
      await perform(page, step, version);
    }
    await page.context().close();
  }
  await site.close();
  save(app, cases, from === 'old' ? app : `${app}-back`);
}

/** Runs in the page. */
function fingerprintPairs(pairs) {
  const at = (path) => document.evaluate(path, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
  return JSON.stringify(pairs.map((pair) => ({ ...pair, print: heal.fingerprint(at(pair.old)) })));
}

/** Runs in the page. */
function observePairs(json) {
  const cases = JSON.parse(json).flatMap(({ new: path, print }, index) => {
    const truth = path && document.evaluate(path, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
    const observed = (present) => ({
      index,
      present,
      ...heal.observe(print, (found) => (truth ? compare(found, truth) : 'wrong')),
    });
    if (!truth) return observed(false);
    const present = observed(true);
    const undo = takeOut(truth);
    const removed = observed(false);
    undo();
    return [present, removed];
  });
  return JSON.stringify(cases);
}

const COLLECTORS = {
  async steps(browser) {
    for (const app of listApps().filter(isChosen)) {
      await collectApp(browser, app, ['old', 'new']);
      await collectApp(browser, app, ['new', 'old']);
    }
  },

  async pages(browser) {
    const folder = process.env.BENCH_PAGES;
    if (!folder) throw new Error('Set BENCH_PAGES to the folder of real sites; see bench/README.md.');
    const page = await newPage(browser, { width: 1920, height: 1080 });
    const server = await servePage({ mounts, inject: scripts(['pages.mjs', 'takeOut'], ['pages.mjs', 'compare']) });
    for (const site of readdirSync(folder).filter(
      (name) => existsSync(join(folder, name, 'pairs.json')) && isChosen(name),
    )) {
      const read = (file) =>
        existsSync(join(folder, site, file)) ? readFileSync(join(folder, site, file), 'utf8') : '[]';
      await server.show(page, read('old.html'));
      const pairs = await page.evaluate(fingerprintPairs, [
        ...JSON.parse(read('pairs.json')),
        ...JSON.parse(read('deleted.json')),
      ]);
      await server.show(page, read('new.html'));
      const cases = JSON.parse(await page.evaluate(observePairs, pairs));
      save(
        site,
        cases.map(({ index, ...one }) => ({ set: 'pages', id: `${site}#${index}`, ...one })),
      );
    }
    await server.close();
  },

  async fixtures(browser) {
    const page = await newPage(browser);
    const server = await servePage({ mounts, inject: scripts() });
    await server.show(page, '<!doctype html><head></head><body>');
    save('fixtures', JSON.parse(await page.evaluate(() => JSON.stringify(heal.observeFixtures()))));
    await server.close();
  },
};

if (!Object.hasOwn(COLLECTORS, source)) throw new Error('Usage: collect.mjs <steps|pages|fixtures> [name ...]');
const entry = fileURLToPath(new URL('probe.mjs', import.meta.url));
await build({
  configFile: false,
  logLevel: 'warn',
  build: {
    outDir: mounts['/heal/'],
    emptyOutDir: true,
    lib: { entry, formats: ['iife'], name: 'probe', fileName: () => 'probe.js' },
  },
});
mkdirSync(CASES, { recursive: true });
const browser = await launch();
await COLLECTORS[source](browser).finally(() => browser.close());
