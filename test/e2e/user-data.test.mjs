import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { appTest, failureOf, withTimeout } from './support/app.mjs';

const flowOf = (start, ...steps) => ({
  format: 1,
  id: 'data',
  name: 'Data',
  start,
  steps: [{ command: 'goto', args: { url: '/app/' } }, ...steps].map((step, index) => ({ id: `s${index}`, ...step })),
});
const click = (selector) => ({ command: 'click', args: { target: { name: selector, locators: [`css=${selector}`] } } });
const see = (text) => ({ command: 'assertPageText', args: { text } });
const wait = (seconds) => ({ command: 'wait', args: { seconds } });
const cookiesOf = async (page) =>
  (await page.context().cookies())
    .map((cookie) => ({ ...cookie, expires: Math.floor(cookie.expires) }))
    .sort((a, b) => a.name.localeCompare(b.name));

async function usersTab(app, prepare) {
  const page = await app.newPage();
  await page.goto(`${app.origin}/app/blank`);
  await page.evaluate(prepare);
  return page;
}

const COOKIES = {
  '/app/blank': '',
  '/app/': `<button onclick="document.cookie = 'theme=light; path=/app'; localStorage.draft = 'replay'; fetch('set').then(() => (location = 'echo'))">Go</button>`,
  '/app/set': { headers: { 'set-cookie': ['lang=de; Path=/', 'same=1; Path=/', 'added=1; Max-Age=999'] } },
  '/app/echo': (_, { headers }) => `Got ${headers.cookie.split('; ').sort().join()}.`,
};
const GOT = see('Got added=1,lang=de,same=1,session=secret,theme=light.');

async function withCookies(app) {
  const page = await usersTab(app, () => {
    for (const line of ['theme=dark; path=/app', 'lang=en; path=/', 'same=1; path=/'])
      document.cookie = `${line}; max-age=31536000; samesite=strict`;
    localStorage.draft = 'mine';
  });
  await page.context().addCookies([{ name: 'session', value: 'secret', url: app.origin, httpOnly: true }]);
  return { page, before: await cookiesOf(page) };
}

appTest(
  "the server gets the replay's cookies, and the user's come back with their attributes",
  COOKIES,
  async (app) => {
    const { page, before } = await withCookies(app);
    for (const start of ['fresh', 'current']) {
      await app.replayGreen(flowOf(start, click('button'), GOT), { page });
      assert.deepEqual(await cookiesOf(page), before, start);
    }
  },
);

appTest('a run that is cut off leaves the data as it was, and later data stays', COOKIES, async (app) => {
  const { page, before } = await withCookies(app);
  const crash = async (runner) => {
    const session = await runner.context().newCDPSession(runner);
    // The browser writes localStorage to its own process a moment later.
    await page.waitForFunction(() => localStorage['heal:cookies']?.includes('added'));
    await page.close();
    await Promise.all([runner.waitForEvent('crash'), void session.send('Page.crash').catch(() => undefined)]);
  };
  const context = page.context();
  for (const cutOff of [(runner) => runner.goto('about:blank'), (runner) => runner.close(), crash]) {
    const runner = await context.newPage();
    await runner.goto(`${app.origin}/heal/heal-runner.html`);
    await runner.evaluate((flow) => void heal.run(flow), flowOf('fresh', click('button'), GOT, wait(60)));
    await runner.frameLocator('iframe[title]').getByText('Got').waitFor();
    await cutOff(runner);
    if (cutOff === crash) break;
    await page.waitForFunction(() => document.cookie.includes('theme=dark') && localStorage.length === 1);
    assert.deepEqual(await cookiesOf(page), before);
  }
  const later = await context.newPage();
  await later.goto(`${app.origin}/app/blank`);
  await later.evaluate(() => ((document.cookie = 'lang=fr; path=/'), (localStorage.draft += ', newer')));
  await later.goto(`${app.origin}/heal/heal-runner.html`);
  await later.waitForFunction(() => localStorage.length === 1);
  assert.equal(await later.evaluate(() => localStorage.draft), 'mine, newer');
  const newer = { value: 'fr', expires: -1, sameSite: 'Lax' };
  assert.deepEqual(
    await cookiesOf(later),
    before.map((one) => (one.name === 'lang' ? { ...one, ...newer } : one)),
  );
});

appTest(
  'a sign-in through another origin comes back to the same storage',
  {
    '/app/blank': '',
    '/app/': `<button onclick="sessionStorage.state = 'kept'; location = location.href.replace('127.0.0.1', 'localhost') + 'provider'">Go</button>`,
    '/app/provider': `<script>setTimeout(() => (location = location.origin.replace('localhost', '127.0.0.1') + '/app/back'), 200)</script>`,
    '/app/back': `<script>localStorage.token = 'replay'; document.write('State ' + sessionStorage.state)</script>`,
  },
  async (app) => {
    const { runner } = await app.replayGreen(flowOf('fresh', click('button'), see('State kept')));
    assert.equal(await runner.evaluate(() => localStorage.length), 0);
  },
);

appTest(
  "Clear-Site-Data empties the replay's storage, and the user's comes back",
  {
    '/app/blank': '',
    '/app/': `<button onclick="fetch('out').then(() => (location = 'left'))">Sign out</button>`,
    '/app/out': { headers: { 'clear-site-data': '"storage", "cookies"' } },
    '/app/left': `<script>document.write('Items: ' + localStorage.length)</script>`,
  },
  async (app) => {
    const page = await usersTab(app, () => ((localStorage.draft = 'mine'), (document.cookie = 'lang=en; path=/')));
    await app.replayGreen(flowOf('current', click('button'), see('Items: 0')), { page });
    assert.deepEqual(await page.evaluate(() => [localStorage.draft, document.cookie]), ['mine', 'lang=en']);
  },
);

const WRITE = `navigator.storage.getDirectory().then((root) => root.getFileHandle('note', { create: true }))`;
appTest(
  'shared workers, and workers under a policy that forbids blobs, are isolated too',
  {
    '/app/': {
      headers: { 'content-security-policy': "default-src 'self'" },
      body: '<body><script src="main.js"></script>',
    },
    '/app/main.js': `const show = ({ data }) => document.body.append(data);
      for (const type of ['classic', 'module']) Object.assign(new Worker('worker.js', { type }), { onmessage: show }).postMessage(type);
      new SharedWorker('shared.js').port.onmessage = show;`,
    '/app/worker.js': `onmessage = ({ data }) => ${WRITE}.then(() => postMessage(data + location.pathname))`,
    '/app/shared.js': `onconnect = ({ ports }) => ${WRITE}.then(() => ports[0].postMessage('shared'))`,
  },
  async (app) => {
    const texts = ['classic/app/worker.js', 'module/app/worker.js', 'shared'];
    const { runner } = await app.replayGreen(flowOf('fresh', ...texts.map(see)));
    assert.deepEqual(
      await runner.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys())),
      [],
    );
  },
);

const offlineApp = (button) => `<button onclick="${button}">Save</button>
  <script>navigator.serviceWorker.register('sw.js'); navigator.serviceWorker.ready.then(() => document.body.append('Ready'))</script>`;
const WORKS = offlineApp("this.after('Saved')");
const CACHE_FIRST = `oninstall = (event) => event.waitUntil(caches.open('shell').then((cache) => cache.add('./')));
  onfetch = (event) => event.respondWith(caches.match(event.request).then((hit) => hit ?? fetch(event.request)));`;

for (const [where, headers] of Object.entries({ frame: {}, window: { 'x-frame-options': 'DENY' } })) {
  appTest(
    `in a ${where}, a broken deploy fails although the user's service worker has the old one`,
    { '/app/': { headers, body: WORKS }, '/app/sw.js': CACHE_FIRST },
    async (app) => {
      const flow = flowOf('fresh', see('Ready'), click('button'), see('Saved'));
      const { runner: page } = await app.replayGreen(flow);
      assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
      await page.goto(`${app.origin}/app/`);
      await page.getByText('Ready').waitFor();
      await app.replayGreen(flow, { page });

      app.deploy({ headers, body: offlineApp('') });
      assert.match(failureOf((await app.replay(withTimeout(flow), { page })).run).what, /Saved/);
      await page.goto(`${app.origin}/app/`);
      await page.getByText('Save').click();
      await page.getByText('Saved').waitFor();
    },
  );
}

appTest(
  "a worker that controls the whole site is bypassed in the app's pop-ups, frames and history too",
  {
    '/app/blank': '',
    '/app/': '<a href="two">Next</a>',
    '/app/two': '<a href="three" target="_blank">Open</a>',
    '/app/three': '<iframe src="inner"></iframe>',
    '/app/inner': '<script>parent.document.body.append("Inner from the server")</script>',
    '/sw.js': `onactivate = () => clients.claim();
      onfetch = (event) => { if (event.request.url.includes('/app/')) event.respondWith(caches.match('/old')) }`,
  },
  async (app) => {
    const page = await usersTab(app, async () => {
      await (await caches.open('shell')).put('/old', new Response('Old'));
      await navigator.serviceWorker.register('/sw.js');
      await navigator.serviceWorker.ready;
    });
    const steps = [
      click('a'),
      see('Open'),
      { command: 'goBack', args: {} },
      see('Next'),
      click('a'),
      see('Open'),
      click('a'),
    ];
    await app.replayGreen(
      flowOf('fresh', ...steps, { command: 'switchTab', args: { tab: 1 } }, see('Inner from the server')),
      { page },
    );
    await page.goto(`${app.origin}/app/`);
    await page.getByText('Old').waitFor();
  },
);

appTest(
  'a service worker that uses no storage runs, and is gone afterwards',
  {
    '/app/': `<body><script>navigator.serviceWorker.register('sw.js');
      navigator.serviceWorker.oncontrollerchange = async () => document.body.append(await (await fetch('api')).text())</script>`,
    '/app/sw.js': `onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(new Response('Mocked'))`,
  },
  async (app) => {
    const { runner } = await app.replayGreen(flowOf('fresh', see('Mocked')));
    assert.deepEqual(await runner.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
  },
);

async function setQuota(page, quotaSize) {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize });
  return () => session.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin });
}

for (const host of ['script tag', 'runner page']) {
  appTest(`with storage full, Finish in the ${host} offers the download`, '<button>Buy</button>', async (app) => {
    const page = await app.newPage();
    const inRunner = host === 'runner page';
    app.tag = inRunner ? undefined : '';
    await page.goto(`${app.origin}/log.js`);
    const freeSpace = await setQuota(page, 1);
    await page.goto(app.origin + (inRunner ? '/heal/heal-runner.html#/record' : '/app/'));
    if (inRunner) await page.locator('input[name=address]').fill('/app/');
    await page
      .getByRole('button', { name: /^(Record|Start recording)$/ })
      .last()
      .click();
    await (inRunner ? page.frameLocator('iframe[title]') : page).getByText('Buy', { exact: true }).click();
    await page.getByRole('button', { name: 'Finish' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Download' }).click(),
    ]);
    const flow = JSON.parse(await readFile(await download.path(), 'utf8'));
    await app.replayGreen(flow);
    assert.equal(flow.steps.at(-1).command, 'click');

    await freeSpace();
    await page.getByText('Try again').click();
    await page.waitForURL(`**/flows/${flow.id}`);
    await page.getByText('Click').first().waitFor();
  });
}

appTest(
  "runs' captures leave room for the user's data",
  `<body><script>for (let row = 0; row < 8; row++) document.write('<p hidden>' + crypto.getRandomValues(new Uint32Array(4000)).join())</script>`,
  async (app) => {
    const page = await app.newPage();
    await page.goto(`${app.origin}/log.js`);
    await setQuota(page, 2_000_000);
    for (let run = 0; run < 6; run++) {
      await app.replayGreen(flowOf('fresh'), { page });
      await page.evaluate(async () => {
        await (await caches.open('mine')).put('/draft', new Response(new Uint8Array(300_000)));
      });
    }
  },
);
