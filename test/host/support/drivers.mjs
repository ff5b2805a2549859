// Runs single commands on each stage. The frame stage is reached as an agent reaches it, through an attached tab.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { listenForTab, PlaywrightStage } from '../../../scripts/built/host.mjs';
import { DEFAULT_RUN_SETTINGS, MemoryFiles, Redactor, runStep } from '../../../scripts/built/sdk.mjs';
import { browser } from './flows.mjs';

/** The names of the commands that have run. */
export const commandsUsed = new Set();

function driverOf(site, stage, page, app) {
  const files = new MemoryFiles();
  const state = {
    stage,
    files,
    baseUrl: site.origin,
    settings: DEFAULT_RUN_SETTINGS,
    variables: {},
    secrets: new Set(),
    redactor: new Redactor(),
    guardSecrets() {},
    recentEvents: [],
    emit() {},
  };
  const attempt = (command, args = {}, more = {}) => (
    commandsUsed.add(command),
    runStep({ id: 'step', command, args, ...more }, state)
  );
  async function run(command, args, more) {
    const { problem, value } = await attempt(command, args, more);
    assert.equal(problem, undefined, `${command}: ${problem?.what} ${problem?.why}`);
    return value;
  }
  return {
    stage,
    files,
    /** For a person's real input: the browser's page, and the way to the app's elements in it. */
    page,
    app,
    attempt,
    run,
    /** The problem of a command that has to fail. */
    refused: async (...step) => (await attempt(...step)).problem ?? assert.fail(`${step[0]} passed`),
    evaluate: (script) => run('evaluate', { script }),
    text: async (path) => Buffer.from(await files.read(path)).toString(),
    async open(body, path = '/app/') {
      site.pages[path] = body;
      await run('goto', { url: path });
    },
  };
}

export async function playwrightDriver(site) {
  const page = await (await browser.newContext()).newPage();
  const stage = await PlaywrightStage.open(page);
  return driverOf(site, stage, page, page);
}

export async function frameDriver(site) {
  site.pages['/app/'] ??= 'Empty';
  const link = await listenForTab({ appUrl: `${site.origin}/app/`, port: 0, timeout: 60_000 });
  after(() => link.close());
  const page = await (await browser.newContext()).newPage();
  await page.goto(link.invitation.split(' ').at(-1));
  await page.getByRole('button', { name: 'Attach', exact: true }).click();
  const { stage } = await link.stage(30_000);
  return driverOf(site, stage, page, page.frameLocator('iframe[title="The app under test"]'));
}
