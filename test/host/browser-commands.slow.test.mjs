import assert from 'node:assert/strict';
import { text as readText } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { devices } from 'playwright-core';
import { browserCommands, DATABASE_NAME, frameDevices } from '../../scripts/built/sdk.mjs';
import { commandsUsed, frameDriver, playwrightDriver } from './support/drivers.mjs';
import { at, browser, failuresOf, runWithRealInput } from './support/flows.mjs';
import { sendPage, startSite } from './support/site.mjs';
import { readWorkbook } from './support/workbook.mjs';

const send =
  (type, body, headers = {}) =>
  (_, response) =>
    response.writeHead(200, { 'content-type': type, ...headers }).end(body);

const site = await startSite({
  '/api/login': send('application/json', '{"user":"ada","access_token":"tok-123"}', {
    'set-cookie': 'sid=s3cr3t; HttpOnly; Path=/',
  }),
  '/api/echo': async (request, response) =>
    response.end(JSON.stringify({ headers: request.headers, body: await readText(request) })),
  '/api/items': send('application/json', '["real"]'),
  '/app/style.css': send('text/css', 'p { margin: 0 }'),
  '/app/double.js': send('text/javascript', 'onmessage = ({ data }) => postMessage(data * 2)'),
  '/app/sw.js': send('text/javascript', 'onactivate = (event) => event.waitUntil(clients.claim())'),
  '/app/report.bin': send('application/octet-stream', Buffer.from([0, 255, 128, 10])),
});
const other = await startSite({ '/dot.png': send('image/png', '') });
const quick = { timeout: 300 };
const MASK = '•••';

const viewer = await browser.newPage();
/** A picture's size, and its colours at these points. */
const look = ({ image }, ...points) =>
  viewer.evaluate(
    async ([{ mimeType, base64 }, points]) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:${mimeType};base64,${base64}`)).blob());
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
      context.drawImage(bitmap, 0, 0);
      const colours = points.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)].join());
      return [bitmap.width, bitmap.height, ...colours];
    },
    [image, points],
  );

const XHR = `const xhr = (method, url, headers = {}, body) => new Promise((done) => {
  const request = new XMLHttpRequest();
  request.open(method, url);
  for (const name in headers) request.setRequestHeader(name, headers[name]);
  request.onloadend = () => done([request.status, request.responseText]);
  request.send(body);
});`;

const drivers = { Playwright: await playwrightDriver(site), frame: await frameDriver(site) };

for (const [name, driver] of Object.entries(drivers)) {
  const { run, attempt, refused, open, evaluate, files, stage } = driver;
  const real = name === 'Playwright';
  const until = (condition) => run('waitForScript', { condition });

  describe(`on the ${name} stage`, () => {
    test('the console is read by level and by page, masked and bounded', async () => {
      await stage.keepSecret('key', 'hunter-2-secret');
      await open('<script>console.log("first page")</script>');
      await open(`<script>console.debug('fine print'); console.log('sent hunter-2-secret to /a?token=abc');
        console.warn('careful'); throw new Error('broken')</script>`);
      const texts = async (args) => (await run('consoleMessages', args)).messages.map(({ text }) => text);
      assert.deepEqual(await texts(), [`sent ${MASK} to /a?token=${MASK}`, 'careful', 'broken']);
      assert.deepEqual(await texts({ level: 'error' }), ['broken']);
      assert.equal((await texts({ level: 'debug' }))[0], 'fine print');
      assert.equal((await texts({ all: true }))[0], 'first page');
      assert.equal(!(await attempt('consoleMessages')).degradedReason, real);
      assert.deepEqual(await run('consoleMessages', { filename: 'log.json' }), { path: 'log.json' });
      assert.equal(JSON.parse(await driver.text('log.json')).messages[2].uncaught, true);

      await evaluate('for (let n = 1; n <= 1010; n++) console.log(n)');
      const { messages, omitted, dropped } = await run('consoleMessages', { limit: 2 });
      assert.deepEqual([messages.map(({ text }) => text), omitted, dropped], [['1009', '1010'], 998, 15]);
    });

    test('requests are listed, and their details hold no credentials', async () => {
      await open(`<link rel=stylesheet href=style.css><script>${XHR}</script>`);
      await evaluate(`await fetch('/api/items'); await fetch('/api/none')`);
      const list = async (args) => (await run('networkRequests', args)).requests;
      const paths = async (args) => (await list(args)).map(({ url, status }) => `${status} ${new URL(url).pathname}`);
      assert.deepEqual(await paths(), ['200 /app/', '200 /api/items', '404 /api/none']);
      assert.deepEqual(await paths({ static: true, filter: 'css$' }), ['200 /app/style.css']);
      assert.equal((await refused('networkRequests', { filter: '(' })).code, 'invalid-step');
      const [{ index }] = await list({ filter: 'items' });
      assert.match((await run('networkRequest', { index })).responseBody.omitted, /recordBodies/);

      await run('recordBodies');
      await evaluate(`const headers = { authorization: 'Bearer abc-456', 'x-api-key': 'key-789', 'x-shop': 'north' };
        const body = JSON.stringify({ user: 'ada', password: 'pw-000' });
        await (await fetch('/api/login?token=url-111', { method: 'POST', headers, body })).text();
        await xhr('POST', '/api/login', headers, new URLSearchParams({ user: 'ada', password: 'pw-000' }))`);
      const logins = await list({ filter: 'login' });
      const [first, second] = [
        await run('networkRequest', { index: logins[0].index }),
        await run('networkRequest', { index: logins[1].index }),
      ];
      assert.doesNotMatch(JSON.stringify([logins, first, second]), /abc-456|key-789|pw-000|url-111|tok-123|s3cr3t/);
      assert.deepEqual(JSON.parse(first.requestBody.text), { user: 'ada', password: MASK });
      assert.equal(second.requestBody.text, `user=ada&password=${MASK}`);
      for (const { requestHeaders, responseHeaders, responseBody } of [first, second]) {
        assert.deepEqual([requestHeaders['x-shop'], requestHeaders.authorization], ['north', MASK]);
        assert.equal(responseHeaders['set-cookie'], real ? MASK : undefined);
        assert.deepEqual(JSON.parse(responseBody.text), { user: 'ada', access_token: MASK });
      }
      const part = { index: first.index, part: 'response-body' };
      assert.deepEqual(await run('networkRequest', part), { responseBody: first.responseBody });
      await run('recordBodies', { on: false });
      assert.equal((await run('networkRequest', part)).responseBody.text, undefined);
      assert.match((await refused('networkRequest', { index: 9999 })).what, /no request 9999/);
    });

    test('routes mock, fail and change requests until they are removed', async () => {
      await open(`<script>${XHR}</script>`);
      const both = (path) =>
        evaluate(
          `return [await fetch('${path}').then(async (got) => [got.status, await got.text()], () => [0, '']), await xhr('GET', '${path}')]`,
        );
      const { degradedReason } = await attempt('route', {
        pattern: '**/api/{items,users}',
        status: 201,
        body: '["mock"]',
      });
      assert.equal(!degradedReason, real);
      await run('route', { pattern: '/api/items', method: 'post', abort: true });
      assert.deepEqual(await both('/api/items?page=2'), Array(2).fill([201, '["mock"]']));
      const atOnce = `const one = new XMLHttpRequest(); one.open('GET', '/api/users', false); one.send(); return one.responseText`;
      assert.equal(await evaluate(atOnce), '["mock"]');
      await run('route', { pattern: '/api/items', abort: true });
      assert.deepEqual(await both('/api/items'), Array(2).fill([0, '']));

      await run('route', {
        pattern: '**/echo',
        requestHeaders: { Authorization: 'Bearer x' },
        removeRequestHeaders: ['X-Old'],
      });
      const echoes = await evaluate(`const headers = { 'x-old': '1', 'x-kept': '2' };
        return [await (await fetch('/api/echo', { headers })).text(), (await xhr('GET', '/api/echo', headers))[1]]`);
      for (const { headers } of echoes.map((echo) => JSON.parse(echo)))
        assert.deepEqual([headers.authorization, headers['x-old'], headers['x-kept']], ['Bearer x', undefined, '2']);

      const { routes } = await run('listRoutes');
      assert.deepEqual(
        [routes.map(({ hits }) => hits), routes[3].requestHeaders],
        [[3, 0, 2, 2], { authorization: MASK }],
      );
      assert.match((await refused('route', { pattern: '**', body: '', abort: true })).why, /more than one/);
      assert.deepEqual(await run('unroute', { pattern: '/api/items' }), { removed: 2 });
      assert.deepEqual(await run('unroute'), { removed: 2 });
      assert.deepEqual(await both('/api/items'), Array(2).fill([200, '["real"]']));

      await evaluate(`onoffline = () => (document.title = 'offline')`);
      await run('setOffline');
      await until(`!navigator.onLine && document.title === 'offline'`);
      assert.deepEqual(await both('/api/items'), Array(2).fill([0, '']));
      await run('setOffline', { offline: false });
      assert.deepEqual(await both('/api/items'), Array(2).fill([200, '["real"]']));
    });

    test('cookies are set, read and deleted, and HttpOnly values never shown', async () => {
      await open('');
      await evaluate(`await fetch('/api/login')`);
      const expires = Math.round(Date.now() / 1000) + 3600;
      await run('setCookie', { name: 'theme', value: 'dark', expires, sameSite: 'Strict' });
      await run('setCookie', { name: 'folder', value: '1', path: '/app' });
      assert.equal(await evaluate('return document.cookie'), 'folder=1; theme=dark');
      const [theme] = (await run('getCookies', { name: 'theme' })).cookies;
      assert.deepEqual([theme.value, theme.domain, theme.sameSite], ['dark', '127.0.0.1', 'Strict']);
      assert.ok(Math.abs(theme.expires - expires) < 60);
      const values = async (filter) => (await run('getCookies', filter)).cookies.map(({ value }) => value);
      assert.deepEqual(await values({ name: 'sid' }), real ? [MASK] : []);
      assert.deepEqual([await values({ path: '/app' }), await values({ domain: 'example.test' })], [['1'], []]);
      const hidden = await attempt('setCookie', { name: 'x', value: '1', httpOnly: true });
      assert.equal(hidden.problem?.code, real ? undefined : 'capability-missing');
      assert.match((await refused('setCookie', { name: 'x', value: '1; path=/' })).why, /no semicolon/);
      assert.equal((await refused('setCookie', { name: 'y', value: '1', sameSite: 'None' })).code, 'storage-failed');
      assert.deepEqual(await run('deleteCookies', { name: 'folder' }), { deleted: 1 });
      assert.equal(await evaluate('return document.cookie'), 'theme=dark');
      await run('deleteCookies');
      assert.deepEqual(await values(), []);
    });

    test("web storage is read and changed, but for Heal's own keys", async () => {
      await open(`<script>localStorage['heal:kept'] = 1</script>`);
      for (const area of ['local', 'session']) {
        await run('setStorage', { area, key: 'a', value: area });
        await run('setStorage', { area, key: 'b', value: '' });
        assert.equal(await evaluate(`return ${area}Storage.a`), area);
        assert.deepEqual(await run('getStorage', { area }), { items: { a: area, b: '' } });
        assert.deepEqual(await run('deleteStorage', { area, key: 'a' }), { deleted: 1 });
        assert.deepEqual(await run('getStorage', { area, key: 'a' }), { value: null });
        assert.deepEqual(await run('deleteStorage', { area }), { deleted: 1 });
      }
      assert.match((await refused('deleteStorage', { key: 'heal:kept' })).why, /Heal's own/);
      assert.equal(await evaluate(`return localStorage['heal:kept']`), '1');
      await run('goto', { url: 'about:blank' });
      assert.match((await refused('getStorage')).why, /blank page/);
    });

    test("databases are made, filled, read and deleted, but never Heal's own", async () => {
      await open('');
      const [database, store] = ['shop', 'orders'];
      assert.deepEqual(await run('createDatabase', { database, stores: [{ name: store, keyPath: 'id' }] }), {
        name: database,
        version: 1,
        stores: [store],
      });
      for (const id of [1, 2])
        assert.deepEqual(await run('addRecord', { database, store, value: { id } }), { key: id });
      assert.deepEqual(await run('getRecords', { database, store, limit: 1 }), {
        records: [{ key: 1, value: { id: 1 } }],
        total: 2,
      });
      assert.deepEqual((await run('getRecords', { database, store, key: '2' })).records, [
        { key: 2, value: { id: 2 } },
      ]);
      assert.equal((await refused('addRecord', { database, store, value: 'no id' })).code, 'storage-failed');
      assert.match((await refused('addRecord', { database, store: 'notes', value: 'a' })).why, /no store/);
      await run('addRecord', { database, store: 'notes', value: 'a', createStore: true });
      assert.match((await refused('getRecords', { database: 'none', store })).why, /does not exist/);
      assert.deepEqual(await run('listDatabases'), {
        databases: [{ name: database, version: 2, stores: ['notes', store] }],
      });
      assert.match((await refused('deleteDatabase', { database: DATABASE_NAME })).why, /Heal's own/);
      assert.deepEqual(await run('deleteDatabase', { database }), { deleted: true });
      assert.deepEqual(await run('listDatabases'), { databases: [] });
    });

    test('a saved state comes back with its page, and what is left out is listed', async () => {
      await open(`<script>onpagehide = () => (localStorage.late = 1)</script>`, '/app/account');
      await evaluate(`await fetch('/api/login'); document.cookie = 'theme=dark; path=/'; localStorage.user = 'ada'`);
      const saved = await run('saveState', { name: 'ada' });
      assert.deepEqual([saved.path, saved.skipped.includes('HttpOnly cookies')], ['states/ada.json', !real]);
      const state = JSON.parse(await driver.text(saved.path));
      assert.deepEqual(state.origins[0].localStorage, [{ name: 'user', value: 'ada' }]);
      const context = await browser.newContext({ storageState: state });
      assert.equal((await context.cookies()).length, real ? 2 : 1);
      await context.close();

      await evaluate(
        `document.cookie = 'extra=1; path=/'; localStorage.user = 'grace'; history.pushState(0, '', 'elsewhere')`,
      );
      state.cookies.push({ name: 'guard', value: '1', domain: '127.0.0.1', httpOnly: true });
      await files.write('edited.json', `\ufeff${JSON.stringify(state)}`);
      const { skipped } = await run('restoreState', { filename: 'edited.json' });
      assert.deepEqual(skipped, real ? [] : ['the HttpOnly cookie "guard"']);
      assert.deepEqual(await evaluate('return [location.pathname, document.cookie]'), ['/app/account', 'theme=dark']);
      assert.deepEqual(await run('getStorage'), { items: { user: 'ada' } });
      assert.equal((await run('listTabs')).tabs.length, 1);

      await files.write('states/far.json', JSON.stringify({ cookies: [], url: other.origin }));
      if (!real) assert.equal((await refused('restoreState', { name: 'far' })).code, 'cross-origin');
      await files.write('states/bad.json', '{"cookies": 3}');
      assert.equal((await refused('restoreState', { name: 'bad' })).code, 'invalid-file');
      assert.equal((await refused('saveState', { name: '../up' })).code, 'invalid-step');
      assert.equal(await evaluate('return localStorage.user'), 'ada');
    });

    test('workers start, answer, fail and stop', async () => {
      await open('');
      await run('startWorker');
      await run('startWorker', { name: 'double', url: 'double.js' });
      await run('startWorker', { name: 'odd', script: 'onmessage = ({ data }) => { if (data) throw Error("no") }' });
      assert.deepEqual(await run('postToWorker', { message: { a: [1] } }), { reply: { a: [1] } });
      assert.deepEqual(await run('postToWorker', { name: 'double', message: 21 }), { reply: 42 });
      assert.equal((await refused('postToWorker', { name: 'odd', message: 0 }, quick)).code, 'timeout');
      assert.match((await refused('postToWorker', { name: 'odd', message: 1 })).why, /no/);
      assert.match((await refused('startWorker', { name: 'bad', script: 'nope()' })).why, /nope/);
      await run('stopWorker', { name: 'odd' });
      const names = (await run('listWorkers')).workers.flatMap(({ name }) => name ?? []);
      assert.deepEqual(names, ['default', 'double']);
      assert.match((await refused('stopWorker', { name: 'odd' })).what, /no worker/);
    });

    test('a service worker is registered, awaited and unregistered', async () => {
      await open('');
      assert.equal((await refused('waitForServiceWorker', {}, quick)).code, 'timeout');
      assert.match((await refused('registerServiceWorker', { url: 'none.js' })).why, /404/);
      const { scope } = await run('registerServiceWorker', { url: 'sw.js' });
      const active = { scope: `${site.origin}/app/`, url: `${scope}sw.js`, state: 'activated' };
      assert.deepEqual(await run('waitForServiceWorker', { scope: '/app/' }), active);
      await until('navigator.serviceWorker.controller');
      assert.deepEqual(await run('serviceWorkerStatus'), {
        supported: true,
        controlled: true,
        registrations: [active],
      });
      assert.deepEqual(await run('unregisterServiceWorker', { scope: '/other/' }), { unregistered: 0 });
      assert.deepEqual(await run('unregisterServiceWorker'), { unregistered: 1 });
    });

    test('vitals and timing are those of the page', async () => {
      const body =
        '<h1>A heading</h1><button onclick="for (const end = Date.now() + 220; Date.now() < end; );">Slow</button>';
      await open((_, response) => setTimeout(() => sendPage(response, body), 120));
      await until(`performance.getEntriesByName('first-contentful-paint').length`);
      await evaluate(`document.body.style.paddingTop = '300px'`);
      const seen = (type) =>
        until(
          `new Promise((done) => new PerformanceObserver(() => done(true)).observe({ type: '${type}', buffered: true }))`,
        );
      await seen('layout-shift');
      if (real) await run('click', { target: at('button') }).then(() => seen('first-input'));
      const { LCP, FCP, TTFB, CLS, INP } = await run('webVitals');
      assert.ok(TTFB.value >= 110 && FCP.value >= TTFB.value && LCP.value >= FCP.value && CLS.value > 0);
      assert.ok(real ? INP.value >= 200 && INP.rating !== 'good' : INP === null, JSON.stringify(INP));
      const { request, load, bytes } = await run('timing');
      assert.ok(request >= 110 && load >= request && bytes > body.length);
    });

    test('security headers, insecure addresses and findings are reported', async () => {
      const headers = { 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer' };
      const body = `<img src="${other.origin}/dot.png?key=a1b2c3d4e5f6g7h8"><img src=/own.png><a href="${other.origin}/">A link</a>`;
      await open((_, response) => sendPage(response, body, headers));
      const found = await run('securityHeaders');
      assert.deepEqual([found.headers, found.missing[0]], [headers, 'content-security-policy']);
      const insecure = [{ type: 'img', url: `${other.origin}/dot.png?key=${MASK}` }];
      assert.deepEqual(await run('mixedContent'), { https: false, mixed: false, insecure });
      const { findings } = await run('securityReport');
      assert.deepEqual(
        findings.map((text) => /HTTPS|Policy|frame/.exec(text)?.[0]),
        ['HTTPS', 'Policy', 'frame'],
      );
    });

    test('a device is emulated across loads and pictures, and ended', async () => {
      await open('<meta name=viewport content="width=device-width">');
      const before = await run('userAgent');
      assert.equal(!(await attempt('emulateDevice', { device: 'iphone 15' })).degradedReason, real);
      await run('reload');
      const [width] = await look(await run('screenshot', { scale: 'device' }));
      assert.deepEqual([width, (await look(await run('screenshot')))[0]], [real ? 1179 : 393, 393]);
      const { userAgent, ...phone } = await run('userAgent');
      assert.match(userAgent, /iPhone/);
      assert.deepEqual(phone, {
        viewport: { width: 393, height: 659 },
        deviceScaleFactor: real ? 3 : 1,
        hasTouch: real,
      });
      const sent = await evaluate(`return (await (await fetch('/api/echo')).json()).headers['user-agent']`);
      assert.equal(sent, real ? userAgent : before.userAgent);
      await evaluate(`open('/app/')`);
      await run('switchTab', { tab: 1 });
      await until(`innerWidth === 393 && devicePixelRatio === ${real ? 3 : 1} && /iPhone/.test(navigator.userAgent)`);
      await run('closeTab');
      assert.match((await refused('emulateDevice', { device: 'iPhone 99' })).why, /iPhone 1/);
      await run('emulateDevice');
      await until(`innerWidth === ${before.viewport.width} && innerHeight === ${before.viewport.height}`);
      assert.deepEqual(await run('userAgent'), before);
    });

    test('media features are emulated, or refused', async () => {
      await open('');
      if (!real) return assert.equal((await refused('emulateMedia', { media: 'print' })).code, 'capability-missing');
      const matches = () =>
        evaluate(`return ['(prefers-color-scheme: dark)', 'print'].map((query) => matchMedia(query).matches)`);
      await run('emulateMedia', { colorScheme: 'dark' });
      await run('emulateMedia', { media: 'print' });
      assert.deepEqual(await matches(), [true, true]);
      await run('emulateMedia', { colorScheme: null, media: null });
      assert.deepEqual(await matches(), [false, false]);
    });

    test('screenshots show the viewport, the page or an element, and no secret', async () => {
      await stage.keepSecret('key', 'hunter-2-secret');
      await open(`<style>body { margin: 0; height: 2000px } body > * { position: absolute; width: 100px; height: 50px; border: 0; padding: 0; background: red }</style>
        <div style="left: 0; background: blue"></div><div style="left: 100px">hunter-2-secret</div>
        <input style="left: 200px" name=password value=open><div style="left: 300px" data-private>Hidden</div>
        <div id=low style="top: 1500px; background: lime"></div><div id=none hidden></div>`);
      const saved = async ({ path }) => ({
        image: { mimeType: 'image/png', base64: Buffer.from(await files.read(path)).toString('base64') },
      });
      const shot = await attempt('screenshot', { filename: 'shots/page.png' });
      const [width, height, plain, ...covered] = await look(
        await saved(shot.value),
        ...[90, 190, 290, 390].map((x) => [x, 45]),
      );
      assert.deepEqual([width, height, plain, covered.includes('255,0,0')], [1280, 720, '0,0,255', false]);
      assert.deepEqual(shot.value, { path: 'shots/page.png' });
      assert.match(shot.degradedReason ?? 'none', real ? /none/ : /snapdom/);
      assert.deepEqual((await look(await run('screenshot', { fullPage: true }), [50, 1525])).slice(1), [
        2000,
        '0,255,0',
      ]);
      assert.deepEqual(await look(await run('screenshot', { target: at('#low') }), [2, 2], [97, 47]), [
        100,
        50,
        '0,255,0',
        '0,255,0',
      ]);
      assert.notEqual((await look(await run('screenshot', { target: at('input') }), [90, 45]))[2], '255,0,0');
      const { image } = await run('screenshot', { type: 'jpeg', quality: 30 });
      assert.deepEqual([image.mimeType, image.base64.slice(0, 4)], ['image/jpeg', '/9j/']);
      assert.match((await saved(await run('screenshot', { filename: 'page.JPG' }))).image.base64, /^\/9j\//);
      assert.equal((await refused('screenshot', { target: at('#none') }, quick)).code, 'target-not-actionable');
    });

    test('an element is highlighted, and pages and panes scroll by a distance', async () => {
      await open('<div id=pane style="height: 200px; overflow: auto"><p style="height: 900px">Long</div>');
      const outline = () =>
        evaluate('const { outlineStyle, outlineColor } = getComputedStyle(pane); return outlineStyle + outlineColor');
      await run('highlight', { target: at('#pane'), color: 'blue' });
      assert.equal(await outline(), 'solidrgb(0, 0, 255)');
      await run('highlight', { clear: true });
      assert.match(await outline(), /^none/);
      assert.deepEqual(await run('scrollBy', { y: 300 }), { x: 0, y: 300, moved: true });
      assert.deepEqual(await run('scrollBy', { y: -100, target: at('#pane') }), { x: 0, y: 200, moved: true });
      await evaluate(`document.body.style.height = '3000px'`);
      await run('scrollBy', { y: 500 });
      assert.deepEqual(await evaluate('return [scrollY, pane.scrollTop]'), [500, 200]);
    });

    test('tabs open with logs of their own, and isolated ones only where that is possible', async () => {
      site.pages['/app/two'] = '<title>Two</title><script>console.log("two " + localStorage.shared)</script>';
      await open('<title>One</title><script>localStorage.shared = "yes"; console.log("one")</script>');
      const logged = async () => (await run('consoleMessages')).messages.map(({ text }) => text);
      const { tab } = await run('newTab', { url: '/app/two' });
      assert.deepEqual(
        (await run('listTabs')).tabs.map(({ title, current }) => [title, current]),
        [
          ['One', false],
          ['Two', true],
        ],
      );
      assert.deepEqual(await logged(), ['two yes']);
      await run('closeTab');
      assert.deepEqual(await run('newTab'), { tab: tab + 1 });
      await run('goto', { url: '/app/two' });
      assert.deepEqual(await logged(), ['two yes']);
      await run('closeTab');
      const isolated = await attempt('newTab', { url: '/app/two', isolatedContext: 'guest' });
      assert.equal(isolated.problem?.code, real ? undefined : 'capability-missing');
      if (real) assert.deepEqual(await logged(), ['two undefined']);
      await run('closeTab');
      assert.deepEqual(await logged(), ['one']);
      assert.equal((await refused('newTab', { url: 'javascript:1' })).code, 'invalid-step');
    });

    test('files are uploaded and dropped by their paths', async () => {
      await open(`<input type=file multiple id=pick hidden><button onclick="pick.click()">Choose</button><p id=zone>Drop</p><p id=plain>No</p><script>
        const show = async (files, more = '') => (document.title = (await Promise.all([...files].map(async (file) => [file.name, file.type, await file.text()]))) + more);
        pick.onchange = () => show(pick.files);
        pick.oncancel = () => (document.title = 'cancelled');
        zone.ondragover = (event) => event.preventDefault();
        zone.ondrop = ({ dataTransfer }) => show(dataTransfer.files, dataTransfer.getData('text/plain'));
      </script>`);
      await files.write('in/a.txt', 'é');
      await files.write('b.CSV', '1');
      await run('uploadFiles', { paths: ['in/a.txt', 'b.CSV'], target: at('#pick') });
      await run('assertTitle', { title: 'a.txt,text/plain,é,b.CSV,text/csv,1' });
      await run('click', { target: at('button') });
      await run('uploadFiles', { paths: ['b.CSV'] });
      await run('assertTitle', { title: 'b.CSV,text/csv,1' });
      await run('click', { target: at('button') });
      await run('uploadFiles');
      await run('assertTitle', { title: 'cancelled' });
      await run('drop', { target: at('#zone'), paths: ['b.CSV'], data: { 'text/plain': '!' } });
      await run('assertTitle', { title: 'b.CSV,text/csv,1!' });
      assert.equal((await refused('drop', { target: at('#plain'), paths: ['b.CSV'] }, quick)).code, 'no-effect');
      assert.equal((await refused('uploadFiles', { paths: ['none.txt'], target: at('#pick') })).code, 'invalid-file');
    });

    test('a download is saved once, byte for byte', async () => {
      await open(`<a href=report.bin download>Report</a><button onclick="setTimeout(() => {
        const link = Object.assign(document.createElement('a'), { href: self.URL.createObjectURL(new Blob(['made'])), download: '../made.txt' });
        link.click(); self.URL.revokeObjectURL(link.href) }, 400)">Make</button>`);
      await run('click', { target: at('a') });
      assert.deepEqual(await run('download', { path: 'out/r.bin' }), {
        path: 'out/r.bin',
        name: 'report.bin',
        bytes: 4,
      });
      assert.deepEqual([...(await files.read('out/r.bin'))], [0, 255, 128, 10]);
      await run('click', { target: at('button') });
      const { path } = await run('download');
      assert.match(path, /^downloads\/_*made\.txt$/);
      assert.equal(await driver.text(path), 'made');
      assert.equal((await refused('download', {}, quick)).code, 'timeout');
    });

    test('menus, forms, filters and tables are read without private values', async () => {
      await stage.keepSecret('key', 'hunter-2-secret');
      await open(`<title>Shop</title><nav aria-label=Main><ul><li><a href=/ aria-current=page>Home</a>
          <li><button>Goods</button><ul hidden><li><a href="/tea?token=1">Tea</a><li>Cups<ul><li><a href=/big>Big</a></ul></ul></ul>
          <details open><summary>More</summary><a href=/help>Help</a></details></nav>
        <h1>Orders</h1><select aria-label=Status><option>Open<option selected>Paid</select>
        <form action=/in aria-label="Sign in"><label>Email <input name=action required value=a@b.c></label><input type=password id=shown aria-label=Word value=pw-000>
          <input type=hidden name=csrf value=csrf-1><label><input type=checkbox checked> Stay</label><button>Go</button></form>
        <table><caption>Sales</caption><tr><th rowspan=2>Name<th colspan=2>Total<tr><th>Net<th>Note
          <tr><td>Zoë, "Z"<td>-5<td>=1+1<tr hidden><td>Gone<tr><td data-private>Ada<td>@x;=2<td>hunter-2-secret</table>`);
      await evaluate(`shown.type = 'text'`);
      const link = (text, path, more) => ({ text, url: site.origin + path, ...more });
      const hidden = { hidden: true };
      const goods = [
        link('Tea', `/tea?token=${MASK}`, hidden),
        { text: 'Cups', ...hidden, items: [link('Big', '/big', hidden)] },
      ];
      const items = [
        link('Home', '/', { current: true }),
        { text: 'Goods', items: goods },
        { text: 'More', items: [link('Help', '/help')] },
      ];
      assert.deepEqual(await run('scrapeMenu'), { menus: [{ name: 'Main', items }] });

      const { headings, forms, filters, tables } = await run('scrapePage', { rows: 1 });
      assert.deepEqual(headings, [{ level: 1, text: 'Orders' }]);
      assert.deepEqual(filters, [{ label: 'Status', type: 'select', value: 'Paid', options: ['Open', 'Paid'] }]);
      const fields = [
        { label: 'Email', type: 'text', name: 'action', value: 'a@b.c', required: true },
        { label: 'Word', type: 'text', value: MASK },
        { label: 'Stay', type: 'checkbox', checked: true },
      ];
      assert.deepEqual(forms, [{ name: 'Sign in', action: '/in', fields, buttons: ['Go'] }]);
      const headers = ['Name', 'Total Net', 'Total Note'];
      assert.deepEqual(tables, [{ name: 'Sales', headers, rows: [['Zoë, "Z"', '-5', '=1+1']], rowCount: 2 }]);

      assert.deepEqual(await run('saveTable', { path: 'sales.csv' }), { path: 'sales.csv', rows: 2, columns: 3 });
      assert.equal(
        await driver.text('sales.csv'),
        `\ufeff${headers}\n"Zoë, ""Z""",-5,'=1+1\n${MASK},'@x;'=2,${MASK}\n`,
      );
      await run('saveTable', { path: 'sales.xlsx' });
      assert.deepEqual(readWorkbook(await files.read('sales.xlsx')), {
        Sales: [headers, ['Zoë, "Z"', '-5', '=1+1'], [MASK, '@x;=2', MASK]],
      });
      assert.equal((await refused('saveTable', { path: 'x.csv', target: at('form') })).code, 'target-missing');
    });

    test("a person's input is recorded across pages, and the flow replays", async () => {
      const { app, page } = driver;
      site.pages['/app/in'] = `<title>Sign in</title><form method=post action=home><label>Name <input name=user></label>
        <label>Password <input type=password name=password></label><button>Sign in</button></form>`;
      site.pages['/app/home'] = `<button onclick="if (confirm('Sure?')) this.after('Cleared')">Clear</button>`;
      assert.match((await refused('stopStepRecorder')).what, /no recording/);
      await run('startStepRecorder', { url: '/app/in' });
      assert.match((await refused('startStepRecorder')).why, /in progress/);
      await app.getByLabel('Name').pressSequentially('ada');
      await app.getByLabel('Password').pressSequentially('open-sesame-7');
      await app.getByRole('button', { name: 'Sign in' }).click();
      page.once('dialog', (dialog) => dialog.accept());
      await app.getByRole('button', { name: 'Clear' }).click();
      await app.getByText('Cleared').waitFor();
      const flow = await run('stopStepRecorder');

      assert.deepEqual(
        flow.steps.map(({ command }) => command),
        ['goto', 'fill', 'fill', 'click', 'assertUrl', 'click'],
      );
      assert.deepEqual([flow.name, flow.secrets, flow.steps[5].dialogs[0].accept], ['Sign in', ['password'], true]);
      await evaluate(`console.log('open-sesame-7')`);
      assert.doesNotMatch(JSON.stringify([flow, await run('consoleMessages')]), /sesame/);
      assert.deepEqual(failuresOf(await runWithRealInput(flow, site, { variables: { password: 'another-1' } })), []);
    });
  });
}

describe('beyond what both stages do', () => {
  test('an HTTPS page with a plain-HTTP form has mixed content', async () => {
    const { run } = drivers.Playwright;
    const url = site.origin.replace('http:', 'https:');
    await run('route', {
      pattern: `${url}/**`,
      contentType: 'text/html',
      body: `<form action="${other.origin}/in"></form>`,
    });
    await run('goto', { url });
    const { mixed, insecure, findings } = await run('securityReport');
    assert.deepEqual([mixed, insecure], [true, [{ type: 'form', url: `${other.origin}/in` }]]);
    assert.match(findings.join(), /Strict-Transport.*plain HTTP for 1/);
    await run('unroute');
  });

  test('a recording outlives its tab', async () => {
    const { run, open, page, stage } = await playwrightDriver(site);
    await open('<button onclick="this.after(1)">Add</button>');
    await run('startStepRecorder');
    await page.getByRole('button').click();
    await page.getByText('1').waitFor();
    await page.close();
    assert.deepEqual(
      (await stage.tools.stopRecorder()).steps.map(({ command }) => command),
      ['goto', 'click'],
    );
  });

  test("the frame stage's devices have Playwright's sizes", () => {
    for (const [name, { viewport, deviceScaleFactor }] of Object.entries(frameDevices()))
      assert.deepEqual([viewport, deviceScaleFactor], [devices[name].viewport, devices[name].deviceScaleFactor], name);
  });

  test('every command has been run', () => {
    assert.deepEqual(
      Object.keys(browserCommands).filter((name) => !commandsUsed.has(name)),
      [],
    );
  });
});
