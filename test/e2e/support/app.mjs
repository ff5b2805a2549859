// A small app made of the pages that a test gives, recorded with real input and replayed in the runner page.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS } from '../../../scripts/built/browser.mjs';
import { describeStep, parseFlow } from '../../../scripts/built/sdk.mjs';
import { ACTION_TIMEOUT_MS, TEST_TIMEOUT_MS } from '../../support/until.mjs';
import { runOnPage } from '../../../scripts/built/host.mjs';
import { WebSocketServer } from 'ws';

export { failureOf, withTimeout } from '../../support/flows.mjs';

const DIST = new URL('../../../dist/', import.meta.url);
const TYPES = { js: 'text/javascript', css: 'text/css', json: 'application/json', svg: 'image/svg+xml' };
const typeOf = (path) => TYPES[path.split('.').at(-1)] ?? 'text/html; charset=utf-8';

export const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
after(() => browser.close());

/** Pages call `log(...)` to say what happened to them. */
const PROLOGUE =
  '<!doctype html><html lang="en"><meta charset="utf-8"><title>App</title><script src="/log.js"></script>';
const LOG = 'window.logged = []; window.log = (...parts) => void logged.push(parts.join(" "));';

export const wordsOf = (flow) => flow.steps.slice(1).map(describeStep);

class App {
  /** By path: markup, or `{ body, headers, status, delay, until }`, or a function that returns either. */
  pages;
  /** What was asked of the app's server. */
  requests = [];
  /** The attributes of the SDK's script tag. Unset: no tag. */
  tag;
  #server = createServer((request, response) => void this.#answer(request, response));
  #contexts = [];

  async start(pages) {
    this.pages = { '/log.js': LOG, ...(typeof pages === 'string' ? { '/app/': pages } : pages) };
    await new Promise((listening) => this.#server.listen(0, '127.0.0.1', listening));
    this.origin = `http://127.0.0.1:${this.#server.address().port}`;
    // The same server under another name.
    this.otherOrigin = this.origin.replace('127.0.0.1', 'localhost');
  }

  async #answer(request, response) {
    const url = new URL(request.url, this.origin);
    const path = url.pathname;
    if (path.startsWith('/heal/')) {
      const file = await readFile(new URL(path.slice('/heal/'.length), DIST)).catch(() => undefined);
      response.writeHead(file ? 200 : 404, { 'content-type': typeOf(path), 'access-control-allow-origin': '*' });
      return response.end(file);
    }
    const entry = this.pages[path] ?? this.pages[path.replace(/[^/]*$/, '*')];
    if (entry !== undefined && path !== '/log.js') this.requests.push(`${request.method} ${path}${url.search}`);
    const given = (typeof entry === 'function' ? entry(url, request) : entry) ?? { status: 404, body: 'Not found' };
    const { body = '', headers, status = 200, delay: wait = 0 } = typeof given === 'string' ? { body: given } : given;
    const tag = this.tag === undefined ? '' : `<script src="/heal/heal-sdk.js" ${this.tag}></script>`;
    await (given.until ?? delay(wait));
    response.writeHead(status, { 'content-type': typeOf(path), 'cache-control': 'no-store', ...headers });
    response.end(typeOf(path).includes('html') && !headers?.['content-type'] ? PROLOGUE + tag + body : body);
  }

  /** Answers each message of any WebSocket with what `answer` gives for it. */
  serveSockets(answer) {
    new WebSocketServer({ server: this.#server }).on('connection', (socket) =>
      socket.on('message', (text) => socket.send(answer(String(text)))),
    );
  }

  /** Replaces the first page, as a deployment would. */
  deploy(markup) {
    this.pages['/app/'] = markup;
  }

  /** A tab in a profile of its own. */
  async newPage(options) {
    const context = await browser.newContext({ viewport: { width: 1000, height: 700 }, ...options });
    this.#contexts.push(context);
    context.setDefaultTimeout(ACTION_TIMEOUT_MS);
    return context.newPage();
  }

  /** Records what `act` does on the first page, through the script tag. `this.page` stays on the app. */
  async record(act, { toolbar = false, path = '/app/', page, traffic } = {}) {
    this.tag = toolbar ? '' : 'data-ui="off"';
    this.page = page ?? (await this.newPage());
    if (!page) await this.page.goto(this.origin + path);
    await this.page.evaluate((traffic) => heal.record.start({ name: 'Test', traffic }), traffic);
    await act(this.page);
    await this.page.waitForLoadState();
    const flow = await this.page.evaluate(() => heal.record.stop());
    this.tag = undefined;
    return flow;
  }

  /** Replays in a fresh profile, unless given a page. */
  async replay(flow, { page, context, ...options } = {}) {
    const runner = page ?? (await this.newPage(context));
    if (!runner.url().includes('heal-runner.html')) await runner.goto(`${this.origin}/heal/heal-runner.html`);
    this.requests.length = 0;
    const run = await runner.evaluate(([flow, options]) => heal.run(flow, options), [flow, options]);
    const frame = [
      runner.frames(),
      ...runner
        .context()
        .pages()
        .map((tab) => tab.mainFrame()),
    ]
      .flat()
      .find((candidate) => candidate.url().startsWith(`${this.origin}/app`));
    return { run, runner, frame, logged: await frame?.evaluate(() => window.logged) };
  }

  /** Replays, and expects every step to pass with no heal. */
  async replayGreen(flow, options) {
    const result = await this.replay(flow, options);
    const notGreen = result.run.steps.filter(({ status }) => status !== 'passed').slice(0, 1);
    assert.deepEqual(
      notGreen.map((step) => JSON.stringify({ ...step, picture: undefined })),
      [],
    );
    return result;
  }

  /** Records, replays, and expects the app to have logged the same both times. */
  async roundTrip(act, options) {
    const flow = await this.record(act);
    const live = await this.page.evaluate(() => window.logged);
    const replayed = await this.replayGreen(flow, options);
    assert.notDeepEqual(live, [], 'the app logged nothing while it was recorded');
    assert.deepEqual(replayed.logged, live);
    return { ...replayed, flow, words: wordsOf(flow) };
  }

  /** Replays on the Playwright stage. */
  async replayWithRealInput(flow, options) {
    const page = await this.newPage();
    this.requests.length = 0;
    const { run } = await runOnPage(page, parseFlow(flow), { baseUrl: this.origin, ...options });
    return { run, page, logged: await page.evaluate(() => window.logged) };
  }

  /** A round trip on each stage. */
  async roundTripOnBoth(act) {
    const trip = await this.roundTrip(act);
    const { run, logged } = await this.replayWithRealInput(trip.flow);
    assert.deepEqual(run.steps.filter(({ status }) => status !== 'passed').slice(0, 1), []);
    assert.deepEqual(logged, trip.logged);
    return trip;
  }

  /** The first problem on each stage. */
  async problemsOnBoth(flow) {
    const runs = await Promise.all([this.replay(flow), this.replayWithRealInput(flow)]);
    return runs.map(({ run }) => run.steps.find(({ problem }) => problem)?.problem);
  }

  async close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    this.#server.closeAllConnections();
    this.#server.close();
  }
}

export function appTest(name, pages, body) {
  test(name, { timeout: TEST_TIMEOUT_MS }, async () => {
    const app = new App();
    await app.start(typeof pages === 'function' ? await pages() : pages);
    try {
      await body(app);
    } finally {
      await app.close();
    }
  });
}

/** All that the origin has stored, as text. */
export function storedText(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const stored = [{ ...localStorage }, { ...sessionStorage }, document.cookie];
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        stored.push(await done(database.transaction(store).objectStore(store).getAll()));
      database.close();
    }
    return JSON.stringify(stored);
  });
}

/** Lets the test's next call overtake each timer that the page sets without a delay. */
export function holdBackTimers(page) {
  return page.evaluate(() => {
    const timely = setTimeout;
    window.setTimeout = (work, delay) => timely(work, delay || 1000);
  });
}

/** `hold` is how long the person rests over the destination, in milliseconds. */
export async function dragBetween(page, from, to, { y = 0.5, hold = 0 } = {}) {
  const [a, b] = [await from.boundingBox(), await to.boundingBox()];
  await page.mouse.move(a.x + a.width / 2, a.y + a.height / 2);
  await page.mouse.down();
  await page.mouse.move(b.x + b.width / 2, b.y + b.height * y, { steps: 12 });
  for (const nudge of [0.5, 1]) {
    await delay(hold);
    await page.mouse.move(b.x + b.width / 2, b.y + b.height * y + nudge);
  }
  await delay(hold);
  await page.mouse.up();
}
