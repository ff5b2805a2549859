// How the step editor's time grows with the length of a flow: to open the flow, to open a step, and to save an edit.
// Each time runs until the frame after the screen shows the result. The lengths take turns.
// Usage, after `npm run build`: node bench/runner/editor-time.mjs [rounds]
import { readFile } from 'node:fs/promises';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS, serveDist } from '../../scripts/built/browser.mjs';

const LENGTHS = [500, 1000, 2500, 5000];
const rounds = Number(process.argv[2] ?? 5);

const demo = JSON.parse(await readFile(new URL('../../dist/demo/checkout.flow.json', import.meta.url), 'utf8'));

function fileOf(length) {
  const steps = Array.from({ length }, (_, index) => ({ ...demo.steps[index % demo.steps.length], id: `s${index}` }));
  const buffer = Buffer.from(JSON.stringify({ ...demo, id: String(length), steps }));
  return { name: `${length}.flow.json`, mimeType: 'application/json', buffer };
}

async function measure(length) {
  const inside = (...tags) => tags.reduce((root, tag) => root?.querySelector(tag)?.shadowRoot, document);
  const list = () => inside('heal-runner', 'heal-flow-screen', 'heal-step-list');
  const form = () => list().querySelector('heal-step-form')?.shadowRoot?.querySelector('form');
  const time = async (act, isDone) => {
    const start = performance.now();
    act();
    do await new Promise(requestAnimationFrame);
    while (!isDone());
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  };
  const address = `/${performance.now()}`;
  return {
    'open the flow': await time(
      () => (location.hash = `/flows/${length}`),
      () => list()?.querySelector('[data-step]'),
    ),
    'open a step': await time(() => list().querySelector('button.line').click(), form),
    'save an edit': await time(
      () => Object.assign(form().elements['argument:url'], { value: address }).form.requestSubmit(),
      () => !form() && list().querySelector('button.line').textContent.includes(address),
    ),
  };
}

const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

const server = await serveDist({ port: 24_665 });
const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(`${server.runnerUrl}#/flows`);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Open files').click()]);
  await chooser.setFiles(LENGTHS.map(fileOf));
  await page.getByText(`Opened ${LENGTHS.length} flows`).waitFor();

  const samples = LENGTHS.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, length] of LENGTHS.entries()) {
      await page.goto('about:blank');
      await page.goto(`${server.runnerUrl}#/flows`);
      await page.getByText('Run all').waitFor();
      samples[index].push(await page.evaluate(measure, length));
    }
  }
  const table = Object.keys(samples[0][0]).map((task) => {
    const times = samples.map((all) => median(all.map((sample) => sample[task])));
    const ratio = times.at(-1) / times[0];
    if (ratio > LENGTHS.at(-1) / LENGTHS[0]) process.exitCode = 1;
    const columns = LENGTHS.map((length, index) => [`${length} steps, ms`, times[index]]);
    return { task, ...Object.fromEntries(columns), ratio: Number(ratio.toFixed(1)) };
  });
  console.table(table);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
