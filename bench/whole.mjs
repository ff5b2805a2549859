// Whole third-party applications with their real back ends. Each app's job in whole/ is recorded on its old release with real
// input and no assertion added by hand. It is replayed with default settings, in the runner page and with `heal run`:
//   unchanged  on the old release, with fresh data. Any heal there is needless
//   again      once more, with nothing reset on the server or in the runner page's tab. It counts if right both ways
//   upgraded   on the new release, with fresh data. `upgradable` counts the apps where the same steps work by hand
//   exported   as a Playwright test without the healer, on the old release
//   refused    with `heal run` on the old release, whose server answers the job's main write with 500. The run must fail,
//              which counts only if it does not fail on the unchanged app too
// A run is right if it passes and the server holds the job's result. A pass without that result is a false pass;
// those of `refused` are kept apart, in `refusedWritesCaught`. The jobs of jupyterlab, minio and tiddlywiki create something
// whose name must be unique, so a person could not repeat them with the same values either.
// Needs npm and micromamba. KEEP=folder keeps flows, reports and screenshots, and a flow found there is not recorded anew.
// ONLY=record,hand,old-page,old-cli,new-page,new-cli,exported,refused picks parts. PORTS=5000-5099 confines the ports.
// RECORDER=bookmarklet records with the bookmarklet, and RECORDER=command with `heal record`.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { cli } from './back-end.mjs';
import { browserOptions, launch, newPage } from './drive.mjs';
import { runExport } from './exported.mjs';
import { chosen, healBin, save, sdkFolder, verbose } from './options.mjs';
import { proxy, start, throughHealStart } from './whole-host.mjs';
import { RECORDERS } from './whole-recorders.mjs';

const APPS = new URL('whole/', import.meta.url);
const HUMAN_PAUSE_MS = 600;
const KEY_MS = 40;
const RUN_LIMIT_MS = 180_000;
const SAVE_LIMIT_MS = 3000;
const wanted = (part) => process.env.ONLY?.split(',').includes(part) ?? true;
process.env.CHROME_PATH = browserOptions().executablePath;

/** Real input at a person's pace. A target is a selector or a locator. */
function person(page, frame = page) {
  const find = (target) =>
    typeof target === 'string' ? frame.locator(target).filter({ visible: true }).first() : target;
  const actions = {
    click: (target, options) => find(target).click(options),
    doubleClick: (target) => find(target).dblclick(),
    press: (key) => page.keyboard.press(key),
    type: (text) => page.keyboard.type(text, { delay: KEY_MS }),
    async fill(target, text) {
      await find(target).click();
      const { keyboard } = find(target).page();
      if (await find(target).inputValue()) await keyboard.press('ControlOrMeta+a');
      await keyboard.type(text, { delay: KEY_MS });
    },
    // Type-ahead, since selectOption() dispatches untrusted events.
    select: (target, label) => find(target).pressSequentially(label),
    drag: (from, to, targetPosition) => find(from).dragTo(find(to), { steps: 15, targetPosition }),
    async upload(target, file) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), find(target).click()]);
      await chooser.setFiles(file);
    },
    see: (target) => find(target).waitFor({ timeout: 45_000 }),
  };
  const paced =
    (action) =>
    (...args) =>
      action(...args)
        .then(() => sleep(HUMAN_PAUSE_MS))
        .then(() => page.waitForLoadState());
  page.on('dialog', (dialog) => dialog.accept());
  page.context().setDefaultTimeout(15_000);
  return { page, ...Object.fromEntries(Object.entries(actions).map(([name, action]) => [name, paced(action)])) };
}

async function withPage(use) {
  const browser = await launch();
  return use(await newPage(browser)).finally(() => browser.close());
}

async function measure(name, app, site, folder) {
  const flowFile = join(folder, 'job.flow.json');
  const results = {};

  async function on(release, use) {
    const server = await start(name, app, release);
    site.port = server.port;
    return use(server).finally(server.stop);
  }

  /** What is wrong on the server after that many runs, if anything. Some apps save a moment after the last step. */
  async function flaw(server, runs) {
    for (const deadline = Date.now() + SAVE_LIMIT_MS; ; await sleep(500)) {
      const state = await app.state(server);
      if (isDeepStrictEqual(state, app.expected(runs))) return;
      if (Date.now() > deadline) return `the server holds ${JSON.stringify(state)}`;
    }
  }

  const byHand = (server, records) =>
    withPage(async (page) => {
      const job = async (...where) => {
        await app.job(person(...where), server);
        const wrong = await flaw(server, 1);
        if (wrong) throw new Error(wrong);
      };
      const url = site.origin + app.path;
      try {
        if (records)
          writeFileSync(
            flowFile,
            await RECORDERS[process.env.RECORDER ?? 'tag']({ page, site, url, name, folder, job }),
          );
        else await page.goto(url).then(() => job(page));
      } catch (error) {
        await page.screenshot({ path: join(folder, 'by-hand.png') });
        writeFileSync(join(folder, 'by-hand.html'), await page.content());
        throw error;
      } finally {
        site.inject = '';
      }
    });

  const flow = () => JSON.parse(readFileSync(flowFile));
  const variables = () => Object.fromEntries(flow().secrets.map((secret) => [secret, app.password]));

  async function inPage(page, runner, part) {
    if (page.url() === 'about:blank') await page.goto(runner);
    await page.waitForFunction(() => !!globalThis.heal?.run);
    const run = await page.evaluate(
      async ([flow, variables, limit]) =>
        JSON.stringify(await heal.run(flow, { variables, signal: AbortSignal.timeout(limit) })),
      [flow(), variables(), RUN_LIMIT_MS],
    );
    writeFileSync(join(folder, `${part}.json`), run);
    if (process.env.KEEP) await page.screenshot({ path: join(folder, `${part}.png`) });
    return JSON.parse(run);
  }

  async function inCli(part) {
    const flags = Object.entries(variables()).flatMap((pair) => ['--var', pair.join('=')]);
    rmSync(join(folder, `${part}.json`), { force: true });
    const { why } = await cli(folder, [
      'run',
      flowFile,
      '--base-url',
      site.origin,
      '--json',
      `${part}.json`,
      '--out',
      part,
      ...flags,
    ]);
    writeFileSync(join(folder, `${part}.txt`), why);
    return JSON.parse(readFileSync(join(folder, `${part}.json`))).runs[0];
  }

  async function asExport(part) {
    const startedAt = Date.now();
    const { status, why } = await runExport(flowFile, site.origin, variables());
    writeFileSync(join(folder, `${part}.txt`), why);
    return { status, steps: [], duration: Date.now() - startedAt };
  }

  async function judge(part, replay, server, runs) {
    const { status, steps, duration } = await replay(part).catch(({ message }) => ({
      status: message.split('\n')[0],
      steps: [],
      duration: 0,
    }));
    const wrong = await flaw(server, runs);
    const verdict = status !== 'passed' ? status : wrong ? 'FALSE PASS' : 'right';
    const heals = steps.filter((step) => step.status === 'healed').length;
    const failure = steps.findIndex((step) => step.status === 'failed');
    results[part] = { verdict, heals };
    console.log(
      `${name} ${part}: ${verdict}${failure < 0 ? '' : ` at step ${failure + 1} of ${steps.length}`}, ${heals} heals, ${Math.round(duration / 1000)} s`,
    );
    if (verbose && failure >= 0) console.log(`  ${JSON.stringify(steps[failure].problem)}`);
    if (verbose && wrong) console.log(`  ${wrong}`);
    return verdict === 'right';
  }

  if (wanted('record') && !existsSync(flowFile)) await on('old', (server) => byHand(server, true));
  if (wanted('hand')) {
    const why = await on('new', (server) => byHand(server, false).catch(({ message }) => message));
    results.upgradable = !why;
    if (why)
      console.log(
        `${name}: the same steps do not do the job in the new release${verbose ? `\n  ${why.slice(0, 600)}` : ''}`,
      );
  }
  const withRunner = (use) =>
    app.needsHealStart
      ? throughHealStart(healBin(), site.origin, folder, use)
      : use(`${site.origin}/heal/heal-runner.html`);
  const hosts = {
    page: (use) => withRunner((runner) => withPage((page) => use((part) => inPage(page, runner, part)))),
    cli: (use) => use(inCli),
  };
  for (const release of ['old', 'new']) {
    for (const [host, withHost] of Object.entries(hosts).filter(([host]) => wanted(`${release}-${host}`))) {
      await on(release, (server) =>
        withHost(async (replay) => {
          const isRight = await judge(`${release}-${host}`, replay, server, 1);
          if (isRight && release === 'old') await judge(`again-${host}`, replay, server, 2);
        }),
      );
    }
  }
  if (wanted('exported')) await on('old', (server) => judge('exported', asExport, server, 1));
  if (wanted('refused')) {
    site.refuses = app.mainWrite;
    await on('old', (server) => judge('refused', inCli, server, 1));
  }
  return results;
}

const names = chosen(readdirSync(APPS).map((file) => file.replace(/\.mjs$/, '')));
const all = [];
for (const name of names) {
  const { default: app } = await import(new URL(`${name}.mjs`, APPS));
  const folder = process.env.KEEP ? resolve(process.env.KEEP, name) : mkdtempSync(join(tmpdir(), 'heal-whole-'));
  mkdirSync(folder, { recursive: true });
  const site = await proxy(sdkFolder);
  all.push(
    await measure(name, app, site, folder).catch(
      ({ message }) => (console.log(`${name}: error: ${message}`), (process.exitCode = 1), {}),
    ),
  );
  site.close();
  if (!process.env.KEEP) rmSync(folder, { recursive: true });
}

const sum = (pick) => all.reduce((total, results) => total + pick(results), 0);
const right = (...parts) => sum((results) => parts.every((part) => results[part]?.verdict === 'right'));
const figures = {
  apps: names.length,
  unchangedInPage: right('old-page'),
  unchangedInCli: right('old-cli'),
  exported: right('exported'),
  needlessHeals: sum((results) => (results['old-page']?.heals ?? 0) + (results['old-cli']?.heals ?? 0)),
  upgradable: sum((results) => !!results.upgradable),
  upgradedInPage: right('new-page'),
  upgradedInCli: right('new-cli'),
  falsePasses: sum(
    (results) =>
      Object.entries(results).filter(([part, { verdict }]) => part !== 'refused' && verdict === 'FALSE PASS').length,
  ),
  again: right('again-page', 'again-cli'),
  refusedWritesCaught: sum(
    (results) => results.refused?.verdict === 'failed' && results['old-cli']?.verdict !== 'failed',
  ),
};
console.log(JSON.stringify(figures));
save(figures);
process.exit();
