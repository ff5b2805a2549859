// The cost of a fingerprint, a direct hit and a heal on an order table, at a usual size and at ten times that,
// beside Similo in the same page. Also the size of a fingerprint and of the injected script.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { loadSimilo } from './contenders.mjs';
import { launch, newPage } from './drive.mjs';
import { save, SDK_MOUNT, SDK_TAG, sdkFolder } from './options.mjs';
import { servePage } from './serve.mjs';

const LIMIT_S = 120;
const GOODS = ['lamp', 'desk', 'chair', 'shelf', 'rug', 'stool', 'mirror'];
const row = (n) =>
  `<tr class="order"><td><input type="checkbox"></td><td><a href="/orders/${7000 + n}">Order ${7000 + n}</a></td><td>${GOODS[n % 7]}</td>` +
  `<td class="actions"><button class="edit">Edit</button><button class="remove">Delete</button></td></tr>`;
const table = (rows) =>
  `<!doctype html><html><head></head><body><h1>Orders</h1><table><tbody>${Array.from({ length: rows }, (_, n) => row(n)).join('')}</tbody></table>`;

/** Runs in the page. Every sample follows a change to the DOM, as it would in a flow, so no cache is warm. */
async function measure(withSimilo) {
  const body = document.querySelector('tbody');
  const targets = Array.from({ length: 9 }, (_, n) =>
    body.rows[Math.floor((body.rows.length * (n + 1)) / 10)].querySelector('.remove'),
  );
  async function median(items, work) {
    const times = [];
    for (const item of items) {
      document.body.append(document.createElement('hr'));
      document.body.getBoundingClientRect();
      await new Promise((next) => setTimeout(next));
      const started = performance.now();
      await work(item);
      times.push(performance.now() - started);
    }
    return +times.sort((a, b) => a - b)[times.length >> 1].toFixed(1);
  }

  const fingerprints = new Map();
  let misses = 0;
  const find = async (target) =>
    (misses += (await heal.resolve(JSON.parse(fingerprints.get(target)), { root: document })).element !== target);
  const capture = await median(targets, async (target) =>
    fingerprints.set(target, JSON.stringify(await heal.fingerprint(target))),
  );
  const hit = await median(targets, find);
  const similoPrint = withSimilo && SimiloBaseline.fingerprint(targets[4]);

  for (const element of body.querySelectorAll('[class]')) element.className = `css-${element.className.length}x9f`;
  body.append(...[...body.rows].reverse());
  const healed = await median(targets, find);
  const similo = withSimilo
    ? await median([1, 2, 3], () => SimiloBaseline.locate(similoPrint, { model: 'optimized' }))
    : undefined;

  const bytes = Math.max(...[...fingerprints.values()].map((json) => new Blob([json]).size));
  return {
    elements: document.querySelectorAll('*').length,
    captureMs: capture,
    hitMs: hit,
    healMs: healed,
    similoMs: similo,
    misses,
    bytes,
  };
}

const browser = await launch();
const page = await newPage(browser);
const server = await servePage({ mounts: SDK_MOUNT, inject: SDK_TAG });
const sizes = [];
for (const rows of [550, 5500]) {
  await server.show(page, table(rows));
  await loadSimilo(page);
  const overdue = setTimeout(() => {
    console.log(`No result within ${LIMIT_S} s on ${rows} rows`);
    process.exit(1);
  }, LIMIT_S * 1000);
  sizes.push(await page.evaluate(measure, rows === 550));
  clearTimeout(overdue);
  console.log(JSON.stringify(sizes.at(-1)));
}
await Promise.all([browser.close(), server.close()]);

const [usual, large] = sizes;
const ratio = (a, b) => +(a / Math.max(b, 0.1)).toFixed(3);
const figures = {
  misses: usual.misses + large.misses,
  captureVsSimilo: ratio(usual.captureMs, usual.similoMs),
  hitVsSimilo: ratio(usual.hitMs, usual.similoMs),
  healVsSimilo: ratio(usual.healMs, usual.similoMs),
  healGrowth: ratio(large.healMs, usual.healMs),
  fingerprintBytes: Math.max(usual.bytes, large.bytes),
  sdkGzipKb: Math.round(gzipSync(readFileSync(join(sdkFolder, 'heal-sdk.js'))).length / 1024),
};
console.log(JSON.stringify(figures));
save(figures);
