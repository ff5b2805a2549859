// The command in the full browser: one that runs already, one that it starts, and one with a window.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import getPort from 'get-port';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { HEAL, project, start } from './support/cli.mjs';
import { at, flowOf } from './support/flows.mjs';
import { REFERENCE_PASSWORD, referenceFlow } from './support/reference-flow.mjs';
import { startSite } from './support/site.mjs';

const site = await startSite();
const folder = project({ 'reference.flow.json': await referenceFlow(site) });
// Users have the full browser, where most of the other tests may get the headless shell.
const CHROME_PATH = process.env.HEAL_TEST_FULL_CHROME ?? findBrowser();
const env = { CHROME_PATH, HEAL_SECRET_PASSWORD: REFERENCE_PASSWORD };
const run = ['run', '.', '--base-url', site.origin];

test('--connect runs in the Chromium at a debugging address, and leaves its own tabs and cookies alone', async (t) => {
  const port = await getPort();
  const args = [...QUIET_ARGS, `--remote-debugging-port=${port}`];
  const own = await chromium.launchPersistentContext('', { executablePath: CHROME_PATH, args });
  t.after(() => own.close());
  // With no listener, this connection would dismiss the dialogs that Heal is answering.
  own.on('dialog', () => undefined);
  const [tab] = own.pages();
  await tab.goto(`${site.origin}/reference/`);
  await tab.evaluate(() => (document.cookie = 'own=1'));

  const connect = ['--connect', `http://127.0.0.1:${port}`];
  const { code, output } = await folder.heal([...run, ...connect], { ...env, CHROME_PATH: 'none here' });

  assert.equal(code, 0, output);
  assert.ok(folder.read(/Download: (.*)/.exec(output)[1]).length > 0);
  assert.equal(await tab.evaluate(() => document.cookie), 'own=1');
  assert.equal(await tab.evaluate(() => Symbol.for('heal.driven') in window), false);
});

// The headless shell refuses the clipboard, also after a real click.
test('controls that need real input work', async () => {
  site.pages['/'] = `<button id=close onclick="if (event.isTrusted) this.remove()">Close</button>
    <button id=copy onclick="navigator.clipboard.writeText('x').then(() => this.after('Copied'))">Copy</button>`;
  const flow = flowOf([
    ['goto', { url: '/' }],
    ['click', { target: at('#close') }, { effect: 'changes-page' }],
    ['click', { target: at('#copy') }],
    ['assertPageText', { text: 'Copied' }],
  ]);
  const { code, output } = await project({ 'a.flow.json': flow }).heal(run, env);
  assert.equal(code, 0, output);
});

const hasXvfb = !spawnSync('xvfb-run', ['--help']).error;

test(
  '--headed runs in a window, and says so if there is no screen',
  { skip: !hasXvfb && 'This needs Xvfb.' },
  async () => {
    const agents = [];
    site.server.on('request', ({ headers }) => agents.push(headers['user-agent']));
    const headed = [...run, '--headed'];
    const shown = await start('xvfb-run', ['-a', process.execPath, HEAL, ...headed], { cwd: folder.folder, env }).done;
    assert.equal(shown.code, 0, shown.output);
    assert.match(agents[0], / Chrome\//);

    const { code, output } = await folder.heal(headed, { CHROME_PATH, DISPLAY: '', WAYLAND_DISPLAY: '' });
    assert.match(output, /needs a screen/);
    assert.equal(code, 2);
  },
);
