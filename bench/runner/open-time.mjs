// How long the dashboard and the lists take to open with 1,000 flows and 10,000 runs stored, beside an empty store.
// The time runs from the start of a page load to the frame after the screen has its content. The two stores take turns.
// Usage, after `npm run build`: node bench/runner/open-time.mjs [rounds]
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS, serveDist } from '../../scripts/built/browser.mjs';

const [FLOWS, RUNS] = [1000, 10_000];
const [MAX_RATIO, MAX_MS] = [2, 2000];
const rounds = Number(process.argv[2] ?? 11);

/** Each screen, and a text that it shows only once it has read the full store. */
const SCREENS = { '/': '1,000', '/flows': '980 left', '/runs': 'Show more', '/heals': 'No heals' };

function watchForContent() {
  window.opened = new Promise((resolve) => {
    const look = () => {
      const screen = document.querySelector('heal-runner')?.shadowRoot?.querySelector('main > :last-child')?.shadowRoot;
      if (!screen?.querySelector('h1') || screen.querySelector('.skeleton')) return requestAnimationFrame(look);
      setTimeout(() => resolve({ ms: performance.now(), text: screen.textContent }));
    };
    look();
  });
}

/** Runs the demo's flow once, and copies what that stored. Captures are left out: no list reads them. */
async function fill({ flow, flows, runs }) {
  await heal.run(flow, { variables: Object.fromEntries(flow.secrets.map((name) => [name, 'any-password'])) });
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open('heal-sdk'));
  const names = ['flows', 'flowHeads', 'runs', 'runEvents', 'days', 'heals'];
  const [[stored], [head], [run], chunks, [day]] = await Promise.all(
    names.map((name) => done(database.transaction(name).objectStore(name).getAll())),
  );
  const transaction = database.transaction(names, 'readwrite');
  const store = (name) => transaction.objectStore(name);
  for (const name of names) store(name).clear();
  for (let number = 0; number < flows; number++) {
    const about = {
      id: `flow-${number}`,
      name: `Flow ${(number * 7919) % flows}`,
      suite: `Suite ${number % 20}`,
      tags: [`tag-${number % 30}`],
    };
    const results = [];
    for (let index = number; index < runs; index += flows) {
      const [id, at, outcome] = [`run-${index}`, run.startedAt - index * 120_000, index % 17 ? 'passed' : 'failed'];
      store('runs').put({ ...run, id, flowId: about.id, flowName: about.name, startedAt: at, outcome });
      store('runEvents').put(chunks.flat(), [id, 0]);
      results.push({ runId: id, outcome, at, flaky: false });
    }
    store('flows').put({ ...stored, flow: { ...stored.flow, ...about } }, about.id);
    store('flowHeads').put({ ...head, ...about, results }, about.id);
  }
  for (let back = 0; back < 14; back++) {
    store('days').put(
      { ...day, passed: 672, failed: 42 },
      new Date(Date.now() - back * 86_400_000).toISOString().slice(0, 10),
    );
  }
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

// Two ports are two origins, each with its own database, in one profile on disk.
const servers = { empty: await serveDist({ port: 24_625 }), full: await serveDist({ port: 24_645 }) };
const profile = await mkdtemp(join(tmpdir(), 'heal-open-time-'));
const browser = await chromium.launchPersistentContext(profile, {
  executablePath: findBrowser(),
  args: [...QUIET_ARGS],
});
try {
  const page = await browser.newPage();
  await page.goto(servers.full.runnerUrl);
  const flow = JSON.parse(await readFile(new URL('../../dist/demo/checkout.flow.json', import.meta.url), 'utf8'));
  await page.evaluate(fill, { flow, flows: FLOWS, runs: RUNS });
  await page.addInitScript(watchForContent);

  const table = [];
  for (const [route, proof] of Object.entries(SCREENS)) {
    const times = { empty: [], full: [] };
    for (let round = 0; round < rounds; round++) {
      for (const [store, { runnerUrl }] of Object.entries(servers)) {
        await page.goto('about:blank');
        await page.goto(`${runnerUrl}#${route}`);
        const { ms, text } = await page.evaluate(() => window.opened);
        if (store === 'full' && !text.includes(proof)) throw new Error(`${route} does not show "${proof}".`);
        times[store].push(ms);
      }
    }
    const [empty, full] = [median(times.empty), median(times.full)];
    table.push({
      screen: `#${route}`,
      'empty ms': Math.round(empty),
      'full ms': Math.round(full),
      ratio: Number((full / empty).toFixed(2)),
    });
    if (full / empty > MAX_RATIO || full > MAX_MS) process.exitCode = 1;
  }
  console.table(table);
} finally {
  await Promise.all([browser.close(), ...Object.values(servers).map((server) => server.close())]);
  await rm(profile, { recursive: true, force: true });
}
