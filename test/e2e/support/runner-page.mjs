// Drives the runner page as a person would.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS } from '../../../scripts/built/browser.mjs';
import { startRunnerSite } from './runner-site.mjs';
import { ACTION_TIMEOUT_MS, TEST_TIMEOUT_MS } from '../../support/until.mjs';
import { parseFlow } from '../../../scripts/built/sdk.mjs';

export const site = await startRunnerSite();
const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
after(() => Promise.all([browser.close(), site.close()]));

async function takeTargets() {
  const page = await browser.newPage();
  await page.goto(`${site.origin}/app/`);
  await page.addScriptTag({ url: '/heal/heal-sdk.js' });
  const targets = {};
  for (const [name, selector] of Object.entries({
    Title: '[name=title]',
    Pin: '[name=pin]',
    Save: '#save',
    Visits: '#visits',
    Archive: 'note-badge button',
  })) {
    targets[name] = {
      name,
      fingerprint: await page.locator(selector).evaluate((element) => heal.fingerprint(element)),
    };
  }
  await page.close();
  return targets;
}

export const targets = await takeTargets();

export const step = (id, command, args = {}) => ({ id, command, args });

export const noteSteps = (title = 'Milk') => [
  step('open', 'goto', { url: '/app/' }),
  step('title', 'fill', { text: title, target: targets.Title }),
  step('save', 'click', { target: targets.Save }),
  { ...step('saved', 'assertPageText', { text: `Saved ${title}` }), timeout: 1000 },
];

/** Types a title, saves it, and expects the app to say so. */
export const noteFlow = (more = {}) => ({
  format: 1,
  id: 'note',
  name: 'Save a note',
  start: 'fresh',
  secrets: [],
  steps: noteSteps(),
  ...more,
});

/** Its button was recorded with other selectors, so its heal is a decision of its own. */
export function otherNoteFlow(more) {
  const steps = structuredClone(noteSteps());
  steps[2].args.target.fingerprint.selectors.shift();
  return noteFlow({ steps, ...more });
}

export class RunnerPage {
  constructor(page) {
    this.page = page;
    this.faults = [];
    page.setDefaultTimeout(ACTION_TIMEOUT_MS);
    page.on('pageerror', (error) => this.faults.push(error.stack));
  }

  button = (name) => this.page.getByRole('button', { name, exact: typeof name === 'string' });
  link = (name) => this.page.getByRole('link', { name, exact: typeof name === 'string' });
  field = (name) => this.page.getByLabel(name, { exact: true });
  text = (text) => this.page.getByText(text).filter({ visible: true }).first();
  press = (name) => this.button(name).click();
  sees = (text) => this.text(text).waitFor();

  async go(route = '/') {
    await this.page.goto(`${site.runnerUrl}#${route}`);
    await this.page.getByRole('heading', { level: 1 }).waitFor();
  }

  async menu(name, item) {
    await this.press(name);
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async chooseFiles(button, files) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent('filechooser'),
      button.click?.() ?? this.press(button),
    ]);
    const list = Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) }));
    await chooser.setFiles(list);
  }

  /** Opens the flows as files. One flow leaves its own screen open. */
  async open(...flows) {
    await this.go('/flows');
    await this.chooseFiles(
      'Open files',
      Object.fromEntries(flows.map((flow) => [`${flow.id}.flow.json`, JSON.stringify(flow)])),
    );
    await this.sees(`Opened ${flows.length} flow`);
    await this.page.getByRole('button', { name: 'Dismiss' }).last().click();
  }

  /** Presses the button, and waits for the end of the run that it starts. */
  async run(button = 'Run') {
    const before = await this.#lastRun();
    await this.press(button);
    await this.finished(before);
  }

  async finished(before) {
    await this.page.waitForFunction((earlier) => {
      const { runner } = document.querySelector('heal-runner').app;
      return !runner.busy && runner.live && runner.live.log.runId !== earlier;
    }, before);
    await this.button('Run again').waitFor();
  }

  #lastRun = () => this.page.evaluate(() => document.querySelector('heal-runner').app.runner.live?.log.runId);

  marks = () =>
    this.page
      .getByRole('list', { name: 'Steps' })
      .getByRole('img')
      .evaluateAll((marks) => marks.map(({ ariaLabel }) => ariaLabel));

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), act()]);
    return readFile(await download.path(), 'utf8');
  }

  /** The open flow, as its file. */
  exported = async () => parseFlow(JSON.parse(await this.download(() => this.menu('Export', 'Flow file'))));

  async choose(group, value) {
    const button = this.page.getByRole('group', { name: group, exact: true }).getByRole('button', { name: value });
    await button.click();
    await button.and(this.page.locator('[aria-pressed=true]')).waitFor();
  }

  async set(label, value) {
    await this.field(label).fill(value);
    await this.field(label).blur();
  }

  async addEnvironment(name, fields = {}) {
    await this.link('Settings').click();
    await this.press('Add an environment');
    for (const [label, value] of Object.entries({ Name: name, ...fields })) await this.field(label).fill(value);
    await this.press('Save');
    await this.button(`Edit ${name}`).waitFor();
  }

  async useEnvironment(name) {
    await this.field('Environment').selectOption({ label: name });
    await this.page.waitForFunction(
      (name) => document.querySelector('heal-runner').app.environment?.name === name,
      name,
    );
  }

  /** Every record of Heal's database, by store. */
  stored = () =>
    this.page.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open('heal-sdk'));
      const stores = {};
      for (const name of database.objectStoreNames)
        stores[name] = await done(database.transaction(name).objectStore(name).getAll());
      database.close();
      return stores;
    });

  async secondTab() {
    return new RunnerPage(await this.page.context().newPage());
  }
}

/** A test with a browser profile of its own. An uncaught error in the page fails it. */
export function runnerTest(name, body, contextOptions = {}) {
  test(name, { timeout: TEST_TIMEOUT_MS }, async () => {
    site.reset();
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...contextOptions });
    try {
      const runner = new RunnerPage(await context.newPage());
      await body(runner);
      assert.deepEqual(runner.faults, []);
    } finally {
      await context.close();
    }
  });
}
