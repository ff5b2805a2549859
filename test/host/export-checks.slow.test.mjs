// Each broken app fails an exported test, beside a twin that passes.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { project, start } from './support/cli.mjs';
import { at, flowOf } from './support/flows.mjs';
import { ROOT, startSite } from './support/site.mjs';
import { CONFTEST, NEEDS_PYTEST, python } from './support/pytest.mjs';

const answering = (status) => (_, response) => response.writeHead(status, { 'content-type': 'text/html' }).end('Oh');
const other = await startSite({ '/login': '<input>', '/500': answering(500) });
const site = await startSite({
  '/login': '<input>',
  '/500': answering(500),
  '/items/81': answering(503),
  '/late': (...args) => setTimeout(answering(500), 1000, ...args),
});

const changes = { effect: 'changes-page' };
const navigates = { effect: 'navigates' };
const saying = (type, message) => ({ dialogs: [{ type, message, accept: true }] });
const recorded = { errorsRecorded: true };
const typesSecret = [['fill', { text: '${password}', target: at('input') }]];
const saves = {
  outcome: { writes: [{ request: 'POST /login', answer: 'accepted', sends: [{ field: 'name', step: 's2' }] }] },
};
const posting = (body) => [`fetch(\`/login\`, { method: \`POST\`, body: ${body} })`, saves];
const otherSite = other.origin.replace('127.0.0.1', 'localhost');

/** By name: what the button does, what was recorded of its step and of the flow, and later steps. */
const BROKEN = {
  dead: ['', changes],
  throws: ['throw new Error(`No cart`)', {}, recorded],
  blank: ['document.body.remove(); Promise.reject(new Error(`No cart`))'],
  page: ['location = `/500`', navigates],
  late: ['fetch(`/late`, { method: `POST` })'],
  alert: ['alert(`Order A-7391 not saved`)', saying('alert', 'Order A-1042 saved')],
  question: ['confirm(`Delete 4812 customers?`)', saying('confirm', 'Delete 1 customer?')],
  unsent: posting('`name=`'),
  surprise: ['alert(`Error`)'],
  origin: [`location = \`${other.origin}/login\``, navigates, { secrets: ['password'] }, typesSecret],
};
const WORKING = {
  shadow: ['p.shadowRoot.append(`Saved`)', changes],
  known: [
    'fetch(`/items/81`); throw new Error(`No cart 77`)',
    { errors: [{ uncaught: 'No cart *' }, { request: '/items/*', method: 'GET' }] },
    recorded,
  ],
  older: ['throw new Error(`No cart`)'],
  foreign: [`console.error(\`Oh\`); fetch(\`${otherSite}/500\`)`, {}, recorded],
  saved: ['alert(`Order A-7391 saved`)', saying('alert', 'Order A-1042 saved')],
  posted: posting('new URLSearchParams({ name: who.value })'),
  own: ['location = `/login`', navigates, { secrets: ['password'] }, typesSecret],
};

const files = {};
for (const [name, [script, step, more, later = []]] of Object.entries({ ...BROKEN, ...WORKING })) {
  site.pages[`/case/${name}`] =
    `<button onclick="${script}">Go</button><input id=who><p id=p></p><script>p.attachShadow({ mode: 'open' })</script>`;
  const steps = [
    ['goto', { url: `/case/${name}` }],
    ...(step === saves ? [['fill', { text: 'Zoë Müller', target: at('#who') }]] : []),
    ['click', { target: at('button') }, step],
    ...later,
  ];
  files[`flows/${name}.flow.json`] = flowOf(steps, { name, ...more });
}

const CAUSES =
  /Unexpected alert: Order[^]*blank after[^]*did not react[^]*POST \/late: 500[^]*may not go[^]*GET \/500: 500[^]*Unexpected confirm[^]*Unexpected alert: Error[^]*Uncaught Error: No cart[^]*No request like .*login.*Zoë Müller/;
const env = { HEAL_SECRET_PASSWORD: 'Zx9-marker', BASE_URL: site.origin, CHROME_PATH: findBrowser() };

async function assertVerdicts(to, config, command, failedName) {
  const folder = project({ ...files, ...config }, join(ROOT, 'tmp'));
  await folder.heal(['export', 'flows', '--to', to, '--out', 'tests']);
  const { output } = await start(command[0], command.slice(1), { cwd: folder.folder, env }).done;
  assert.deepEqual(output.match(failedName), Object.keys(BROKEN).sort(), output);
  assert.match(output, new RegExp(`\\b${Object.keys(WORKING).length} passed`));
  assert.match(output, CAUSES);
}

test('a Playwright export fails where the app is broken, and only there', () => {
  const use = { baseURL: site.origin, launchOptions: { executablePath: findBrowser(), args: QUIET_ARGS } };
  const config = { use, timeout: 120_000, expect: { timeout: 1500 }, workers: 1, outputDir: 'results' };
  return assertVerdicts(
    'playwright',
    { 'playwright.config.mjs': `export default ${JSON.stringify(config)}` },
    [process.execPath, join(ROOT, 'node_modules/@playwright/test/cli.js'), 'test', '--reporter=dot'],
    /(?<=^ {4}tests.)\w+(?=\.spec)/gm,
  );
});

test('a pytest export does the same', NEEDS_PYTEST, () => {
  return assertVerdicts(
    'pytest',
    { 'conftest.py': CONFTEST },
    [python, '-m', 'pytest', '-q', '--tb=short', '-W', 'error::SyntaxWarning', 'tests'],
    /(?<=^FAILED tests.test_)\w+/gm,
  );
});
