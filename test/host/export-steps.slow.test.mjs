// An export does to the app what its flow does. Each flow here passes in Heal, in Playwright and in pytest.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { exportFlow, importFile } from '../../scripts/built/sdk.mjs';
import { project, start } from './support/cli.mjs';
import { at, failuresOf, flowOf, runInRunnerPage, runWithRealInput, takeTargets } from './support/flows.mjs';
import { CONFTEST, NEEDS_PYTEST, python } from './support/pytest.mjs';
import { ROOT, startSite } from './support/site.mjs';

const SECRET = 'Zx9-marker';
const echo = ({ headers, method }, response) =>
  response
    .writeHead(200, { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' })
    .end(`${method} ${headers['x-key'] ? 'key' : 'no key'} ${headers['x-mood']} ${headers['x-old']}`);

const other = await startSite({ '/echo': echo });
const site = await startSite({
  '/shop/':
    '<title>Shop</title><a href="orders/17">Order</a><button data-testid=buy onclick="document.title = `Bought`">Buy</button>',
  '/shop/orders/17': '<title>Order</title>',
  '/shop/fields': `<form onsubmit="document.title = 'Sent'; return false"><input id=key type=password><input id=mail type=email value=ada@example><button>Send</button></form>
    <textarea>a\nb</textarea><div contenteditable><p>One</p><p>Two</p></div>
    <button id=caps style="text-transform: uppercase" onclick="document.title = 'Closed'">Close it</button>`,
  '/shop/tools': `<p class=toast hidden>Saved</p><input id=file type=file aria-label=Receipt>
    <div id=zone ondragover="return false" ondrop="this.textContent = event.dataTransfer.files[0].name; return false">Zone</div>
    <div style="height: 3000px"></div>`,
  '/shop/find': `<input onkeyup="hits.innerHTML = '<li onclick=this.remove()>' + this.value.replace('~', 'home')"><ul id=hits></ul>`,
  '/shop/panels': `<button id=next onclick="const old = this.nextElementSibling; this.after(Object.assign(old.cloneNode(true), { value: 'new' })); old.inert = true; old.animate({ opacity: 0 }, 700).onfinish = () => old.remove()">Next</button>
    <button name=old onclick="document.title = this.value">Done</button>`,
  '/shop/sections': '<p class=folded>Add a queue</p>',
  '/shop/worker.js': (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(),
  '/echo': echo,
});
const baseUrl = `${site.origin}/shop`;
const { Buy } = await takeTargets(`${baseUrl}/`, { Buy: 'button' });
const { Find } = await takeTargets(`${baseUrl}/find`, { Find: 'input' });
const { Done } = await takeTargets(`${baseUrl}/panels`, { Done: '[name=old]' });
const { Section } = await takeTargets(`${baseUrl}/sections`, { Section: 'p' });
site.pages['/shop/sections'] = `<p class=folded onclick="document.title = this.textContent">Statistics</p>
  <script>setTimeout(() => (document.querySelector('p').textContent = 'Add a queue'), 500)</script>`;

/** The steps that check what an expression gives in the page. */
const gives = (expression, value) => [
  ['evaluate', { script: `return String(await (${expression}))`, variable: 'seen' }],
  ['assertVariable', { variable: 'seen', value }],
];
const answer = (url, options = '{}') =>
  `fetch('${url}', ${options}).then(async (one) => one.status + ' ' + await one.text(), () => 'failed')`;
const RECORDS = `new Promise((done) => { indexedDB.open('shop').onsuccess = ({ target: { result } }) => {
  result.transaction('cart').objectStore('cart').getAll().onsuccess = ({ target }) => { result.close(); done(JSON.stringify(target.result)) } } })`;
const gone = (query) => ({ target: { name: 'it', query } });
const tools = ['goto', { url: '/tools' }];

const STEPS = {
  folder: [
    ['goto', { url: '/' }],
    ['click', { target: Buy }],
    ['assertTitle', { title: 'Bought' }],
    ['click', { target: at('a') }],
    ['assertUrl', { url: '/orders/*', match: 'pattern' }],
    ['assertUrl', { url: '/orders/17' }],
    ['goto', { url: '/shop/?from=order' }],
    ['assertTitle', { title: 'Shop' }],
  ],
  typing: [
    ['goto', { url: '/fields' }],
    ['append', { text: 'X', target: at('textarea') }],
    ['press', { key: 'ArrowLeft' }],
    ['append', { text: 'Y', target: at('textarea') }],
    ['assertValue', { value: 'a\nbYX', target: at('textarea') }],
    ['append', { text: '.test', target: at('#mail') }],
    ['assertValue', { value: 'ada@example.test', target: at('#mail') }],
    ['type', { text: '!', at: 'end', target: at('[contenteditable]') }],
    ['assertText', { text: 'Two!', target: at('p:last-child') }],
    ['click', { target: { name: 'Close', locators: ['aria=CLOSE IT'] } }],
    ['assertTitle', { title: 'Closed' }],
  ],
  results: [
    ['goto', { url: '/find' }],
    ['fill', { text: '~/photos', target: Find }, { outcome: { shows: ['s2'] } }],
    ['click', { target: at('li') }],
  ],
  fading: [
    ['goto', { url: '/panels' }],
    ['click', { target: at('#next') }],
    ['click', { target: Done }, { effect: 'changes-page' }],
    ['assertTitle', { title: 'new' }],
  ],
  late: [
    ['goto', { url: '/sections' }],
    ['click', { target: Section }],
    ['assertTitle', { title: 'Add a queue' }],
  ],
  secret: [
    ['goto', { url: '/fields' }],
    ...['fill', 'type', 'append'].map((command) => [command, { text: '${password}', target: at('#key') }]),
    ...gives('document.title + key.value.length', String(SECRET.length * 3)),
  ],
  mocks: [
    ['route', { pattern: '**/api/{items,stock}', body: '{"count": ${count}}' }],
    ['route', { pattern: '/api/items', method: 'post', status: 503, body: 'Busy' }],
    ['route', { pattern: '/api/*/photo', abort: true }],
    [
      'route',
      {
        pattern: '**/echo',
        requestHeaders: { 'X-Key': '${token}', 'X-Mood': 'calm' },
        removeRequestHeaders: ['X-Old'],
      },
    ],
    tools,
    ...gives(answer('/api/items?page=2'), '200 {"count": 3}'),
    ...gives("fetch('/api/stock').then((one) => one.headers.get('content-type'))", 'application/json'),
    ...gives(answer('/api/items', "{ method: 'POST' }"), '503 Busy'),
    ...gives(answer('/api/7/photo'), 'failed'),
    ...gives(answer('/api/7/8/photo'), '404 '),
    ...gives(answer('/echo', "{ headers: { 'x-old': '1' } }"), '200 GET key calm undefined'),
    ...gives(answer(`${other.origin}/echo`), '200 GET no key calm undefined'),
    ['unroute', { pattern: '/api/items' }],
    ...gives(answer('/api/items', "{ method: 'POST' }"), '200 {"count": 3}'),
    ['unroute'],
    ...gives(answer('/api/items'), '404 '),
    ['setOffline'],
    ...gives('navigator.onLine', 'false'),
    ['setOffline', { offline: false }],
  ],
  storage: [
    ['setCookie', { name: 'plan', value: 'gold' }],
    tools,
    ['setCookie', { name: 'count', value: '${count}', sameSite: 'Strict' }],
    ...gives("document.cookie.split('; ').sort()", 'count=3,plan=gold'),
    ['deleteCookies', { name: 'plan', domain: '127.0.0.1' }],
    ...gives('document.cookie', 'count=3'),
    ['setStorage', { key: 'theme', value: 'it\'s "dark"' }],
    ['setStorage', { area: 'session', key: 'step', value: '2' }],
    ...gives('localStorage.theme + sessionStorage.step', 'it\'s "dark"2'),
    ['deleteStorage', { key: 'theme' }],
    ['deleteStorage', { area: 'session' }],
    ...gives('[localStorage.theme, sessionStorage.step]', ','),
    ['createDatabase', { database: 'shop', stores: [{ name: 'people' }] }],
    [
      'addRecord',
      { database: 'shop', store: 'cart', createStore: true, value: { id: 4, count: '${count}', gift: null } },
    ],
    ...gives(RECORDS, '[{"id":4,"count":"3","gift":null}]'),
    ['deleteDatabase', { database: 'shop' }],
    ...gives("indexedDB.databases().then((all) => all.some(({ name }) => name === 'shop'))", 'false'),
  ],
  browser: [
    tools,
    ['assertHidden', gone({ match: 'Saved', partial: true, first: true })],
    ['assertAbsent', gone({ text: 'Saved' })],
    ['assertAbsent', gone({ match: 'p.error >> text=Oh' })],
    ['waitForElement', { gone: true, ...gone({ role: 'button', text: 'Undo' }) }],
    ['focus', { target: at('#file') }],
    [
      'evaluateOn',
      { script: "return element.id + ' ' + element.matches(':focus')", variable: 'id', target: at('#file') },
    ],
    ['assertVariable', { variable: 'id', value: 'file true' }],
    ['uploadFiles', { paths: ['receipt.txt'], target: at('#file') }],
    ...gives('file.files[0].text()', 'Paid'),
    ['scrollBy', { y: 120 }],
    ...gives('scrollY', '120'),
    ['emulateMedia', { colorScheme: 'dark' }],
    ...gives("matchMedia('(prefers-color-scheme: dark)').matches", 'true'),
    ['emulateMedia', { colorScheme: null }],
    ['startWorker'],
    ['postToWorker', { message: 'Hi' }],
    ['stopWorker'],
    ['registerServiceWorker', { url: 'worker.js' }],
    ['waitForServiceWorker'],
    ['unregisterServiceWorker'],
    ...gives('navigator.serviceWorker.getRegistrations()', ''),
    ['newTab', { url: '/orders/17' }],
    ['assertTitle', { title: 'Order' }],
    ['closeTab'],
    ['emulateDevice', { device: 'iphone 15' }],
    ...gives('[/iPhone/.test(navigator.userAgent), devicePixelRatio]', 'true,3'),
  ],
  newer: [
    ['restoreState', { name: 'ada' }],
    ...gives('document.cookie + localStorage.cart', 'user=ada2'),
    ['drop', { paths: ['receipt.txt'], target: at('#zone') }],
    ['assertText', { text: 'receipt.txt', target: at('#zone') }],
  ],
};
const FAILING = {
  present: [tools, ['assertAbsent', gone({ match: '.toast' }), { timeout: 100 }]],
  shown: [tools, ['assertHidden', gone({ text: 'Receipt' }), { timeout: 100 }]],
};

const flows = Object.fromEntries(
  Object.entries({ ...STEPS, ...FAILING }).map(([name, steps]) => [
    name,
    flowOf(steps, {
      id: name,
      name,
      variables: { count: '3' },
      secrets: { secret: ['password'], mocks: ['token'] }[name],
    }),
  ]),
);
const cookie = { name: 'user', value: 'ada', domain: '127.0.0.1', path: '/', expires: -1 };
const FILES = {
  ...Object.fromEntries(Object.entries(flows).map(([name, flow]) => [`flows/${name}.flow.json`, flow])),
  'receipt.txt': 'Paid',
  'states/ada.json': JSON.stringify({
    cookies: [{ ...cookie, httpOnly: false, secure: false, sameSite: 'Lax' }],
    origins: [{ origin: site.origin, localStorage: [{ name: 'cart', value: '2' }] }],
    url: `${baseUrl}/tools`,
  }),
};
const env = {
  HEAL_SECRET_PASSWORD: `${SECRET}\n`,
  HEAL_SECRET_TOKEN: SECRET,
  BASE_URL: baseUrl,
  CHROME_PATH: findBrowser(),
};
const passing = Object.keys(STEPS).length;

async function exported(to, config) {
  const folder = project({ ...FILES, ...config }, join(ROOT, 'tmp'));
  const { code, output } = await folder.heal(['export', 'flows', '--to', to, '--out', 'tests']);
  assert.equal(code, 0, output);
  assert.doesNotMatch(output, /could not be exported/);
  return folder;
}

test('the flows get their verdicts in Heal', async () => {
  const { output } = await project(FILES).heal(['run', 'flows', '--base-url', baseUrl, '--workers', '1'], env);
  assert.match(output, new RegExp(`^${passing} passed, 2 failed`, 'm'), output);
  assert.match(output, /Expected it to be absent[^]*Expected it not to be visible/);
});

test('the runner page also types at the end, and submits no form for the line break after a secret', async () => {
  for (const flow of [flows.typing, flows.secret]) {
    const steps = flow.steps.with(0, { ...flow.steps[0], args: { url: '/shop/fields' } });
    const run = await runInRunnerPage({ ...flow, steps }, site, { variables: { password: `${SECRET}\r\n` } });
    assert.deepEqual(failuresOf(run), []);
  }
});

test('a secret stays masked where the page shows it without its line break', async () => {
  const flow = flowOf(
    [
      ['goto', { url: '/shop/fields' }],
      ['fill', { text: '${password}', target: at('#mail') }],
      ['evaluate', { script: "document.title = 'Hello ' + mail.value" }],
      ['assertTitle', { title: 'Other' }, { timeout: 100 }],
    ],
    { secrets: ['password'] },
  );
  const run = await runWithRealInput(flow, site, { variables: { password: `${SECRET}\n` } });
  assert.match(JSON.stringify(failuresOf(run)), /Hello/);
  assert.ok(!JSON.stringify(run).includes(SECRET));
});

test('their Playwright exports compile and get the same, in a project with a test id attribute of its own', async () => {
  const launchOptions = { executablePath: findBrowser(), args: QUIET_ARGS };
  const use = { baseURL: baseUrl, testIdAttribute: 'data-pw', launchOptions };
  const config = { use, timeout: 120_000, workers: 1, outputDir: 'results' };
  const folder = await exported('playwright', { 'playwright.config.mjs': `export default ${JSON.stringify(config)}` });
  const node = (...args) => start(process.execPath, args, { cwd: folder.folder, env }).done;
  const options = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2022 --types node';
  const specs = folder.list('tests').map((file) => `tests/${file}`);
  const compiled = await node(join(ROOT, 'node_modules/typescript-native/bin/tsc'), ...options.split(' '), ...specs);
  assert.deepEqual(compiled, { code: 0, output: '' });
  const { output } = await node(join(ROOT, 'node_modules/@playwright/test/cli.js'), 'test', '--reporter=dot');
  assert.deepEqual(output.match(/(?<=^ {4}tests.)\w+(?=\.spec)/gm), Object.keys(FAILING), output);
  assert.match(output, new RegExp(`\\b${passing} passed`));
});

test('so do their pytest exports', NEEDS_PYTEST, async () => {
  const folder = await exported('pytest', { 'conftest.py': CONFTEST });
  const isNewer = spawnSync(python, ['-c', 'from playwright.sync_api import Locator; Locator.drop']).status === 0;
  const args = [
    '-m',
    'pytest',
    '-q',
    '--tb=short',
    '-W',
    'error::SyntaxWarning',
    ...(isNewer ? [] : ['-k', 'not newer']),
  ];
  const { output } = await start(python, [...args, 'tests'], { cwd: folder.folder, env }).done;
  assert.deepEqual(output.match(/(?<=^FAILED tests.test_)\w+/gm), Object.keys(FAILING), output);
  assert.match(output, new RegExp(`\\b${passing - Number(!isNewer)} passed`));
});

test('a Chrome recording keeps the folder, and types at the end', async () => {
  for (const flow of [flows.folder, flows.typing]) {
    const [again] = importFile(
      Buffer.from(exportFlow(flow, 'chrome-recorder', { baseUrl }).files[0].text),
      'file',
    ).flows;
    assert.deepEqual(failuresOf(await runWithRealInput(again, site)), []);
  }
});

test('a recording presses the shortcut key of the system that it is made for, and says so', () => {
  const flow = flowOf([
    ['press', { key: 'ControlOrMeta+a' }],
    ['press', { key: 'Control+e' }],
  ]);
  const { files, notes } = exportFlow(flow, 'chrome-recorder', { baseUrl, shortcutKey: 'Meta' });
  const keys = JSON.parse(files[0].text).steps.flatMap(({ type, key }) => (type === 'keyDown' ? key : []));
  assert.deepEqual(keys, ['Meta', 'a', 'Control', 'e']);
  assert.match(notes.join(), /shortcuts use Meta/);
});

test("notes give a component's step the number that the editor shows", () => {
  const step = (id, command, args, more) => ({ id, command, args, ...more });
  const steps = [step('a', 'reload', {}, { optional: true }), step('b', 'reloadUntil', { text: 'Ready' })];
  const flow = flowOf([tools, ['useComponent', { component: 'wait' }], ['getText']], {
    components: [{ id: 'wait', name: 'Wait', steps }],
  });
  for (const format of ['playwright', 'pytest', 'chrome-recorder'])
    assert.match(
      exportFlow(flow, format, { baseUrl }).notes.join(),
      /^Step 2\.2 .*Step 3 .*always run in it: 2\.1\./,
      format,
    );
});
