import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { flowToJson } from '../../scripts/built/sdk.mjs';
import { project, until } from './support/cli.mjs';
import { browser, flowOf } from './support/flows.mjs';
import { sendPage, startSite } from './support/site.mjs';

const PAGE = '<!-- a --><!doctype html><html><head><meta charset="windows-1252"><title>Caf\xe9</title></head><body>';
const site = await startSite({
  '/': (_, response) => response.writeHead(302, { location: `${site.origin}/form` }).end(),
  '/form': (_, response) =>
    response
      .writeHead(200, {
        'content-type': 'text/html',
        'content-encoding': 'gzip',
        'content-security-policy': "script-src 'none'",
      })
      .end(
        gzipSync(
          Buffer.from(
            `${PAGE}<form method=post action="${site.origin}/done"><label>Name <input name=n></label><button>Send</button></form>`,
            'latin1',
          ),
        ),
      ),
  '/done': async (request, response) => {
    site.posted = [request.headers.origin, String(Buffer.concat(await request.toArray()))];
    response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html><h1>Thanks</h1>');
  },
  '/part': '<p>Part</p>',
});

async function serve(folder, ...args) {
  const child = folder.start([...args, '--port', '24500']);
  after(() => (child.kill(), child.done));
  return new URL((await child.sees(/http:\S+(?=[^]*Ctrl\+C)/))[0]);
}

const folder = project({
  'flows/kept.flow.json': flowOf([['goto', { url: '/form' }]], { name: 'From a file' }),
  'secret.flow.json': '{}',
});
const { origin, host, port } = await serve(folder, 'start', '--target', site.origin);

async function ask(path, { method = 'GET', body, ...headers } = {}) {
  const [response] = await once(
    request({ host: '127.0.0.1', port, path, method, headers: { host, ...headers } }).end(body),
    'response',
  );
  return { status: response.statusCode, text: String(Buffer.concat(await response.toArray())) };
}

test('"heal record" saves a flow over several pages, which then runs against the site itself', async () => {
  const own = project();
  const page = await browser.newPage();
  await page.goto((await serve(own, 'record', site.origin, '--name', 'Send it')).href);
  await page.getByRole('button', { name: 'Finish' }).waitFor();
  assert.deepEqual(await page.evaluate(() => [document.title, document.compatMode]), ['Café', 'CSS1Compat']);
  await page.getByLabel('Name').pressSequentially('Ada');
  await page.getByRole('button', { name: 'Send' }).click();
  await page.getByText('Thanks').waitFor();
  assert.deepEqual(site.posted, [site.origin, 'n=Ada']);
  await page.getByRole('button', { name: 'Finish' }).click();
  await until(() => existsSync(own.path('flows/send-it.flow.json')));
  await page.close();

  site.posted = undefined;
  assert.equal((await own.heal(['run', 'flows', '--base-url', site.origin])).code, 0);
  assert.deepEqual(site.posted, [site.origin, 'n=Ada']);
});

test("the runner page lists the folder's flows", async () => {
  const page = await browser.newPage();
  await page.goto(`${origin}/__heal/heal-runner.html#/flows`);
  await page.getByRole('link', { name: 'From a file' }).waitFor();
  await page.close();
});

test("the runner page follows the project's heal.config.json, and says what is wrong with one", async () => {
  const folder = project();
  const { origin } = await serve(folder, 'start', '--target', site.origin);
  const page = await browser.newPage();
  const runner = `${origin}/__heal/heal-runner.html`;
  await page.goto(`${origin}/form`);
  const fingerprint = await page.evaluate(() => heal.fingerprint(document.querySelector('button')));
  fingerprint.selectors.unshift({ kind: 'id', value: '#gone' });
  const flow = flowOf([
    ['goto', { url: '/form' }],
    ['hover', { target: { name: 'Send', fingerprint } }, { timeout: 1000 }],
  ]);
  const outcomes = [];
  for (const healing of ['strict', 'on']) {
    folder.write('heal.config.json', JSON.stringify({ healing }));
    await page.goto('about:blank');
    await page.goto(runner);
    outcomes.push(await page.evaluate(async (flow) => (await heal.run(flow)).steps[1].status, flow));
  }
  assert.deepEqual(outcomes, ['failed', 'healed']);
  folder.write('heal.config.json', JSON.stringify({ heeling: 'strict' }));
  await page.goto(runner);
  assert.match(await page.content(), /"heeling" is not a setting/);
  await page.close();
});

test("the next site on a port gets none of the last one's cookies or storage, and the last one keeps them", async () => {
  const cookiePage = ({ headers, url }, response) =>
    sendPage(
      response,
      `<title>${headers.cookie ?? 'none'}</title>`,
      url.endsWith('?in') && { 'set-cookie': 'id=7; HttpOnly' },
    );
  const [first, second] = [await startSite({ '/': cookiePage }), await startSite({ '/': cookiePage })];
  const page = await browser.newPage();
  const seen = [];
  for (const [target, query] of [
    [first, '?in'],
    [second, ''],
    [first, ''],
  ]) {
    const child = project().start(['start', '--target', target.origin, '--port', '24700']);
    const [address] = await child.sees(/http:\S+(?=[^]*Ctrl\+C)/);
    await page.goto(address + query);
    seen.push([
      await page.title(),
      await page.evaluate(() => (localStorage.visits = Number(localStorage.visits ?? 0) + 1)),
    ]);
    child.kill();
    await child.done;
  }
  await page.close();
  assert.deepEqual(seen, [
    ['none', 1],
    ['none', 1],
    ['id=7', 2],
  ]);
});

test('the plain address keeps its runner page, apart from the folder, and leads on to the site', async () => {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${port}/__heal/`);
  assert.equal(await page.evaluate(() => typeof heal.run), 'function');
  assert.equal(await page.locator('meta[name=heal-flows]').count(), 0);
  assert.equal(await page.evaluate(async () => (await fetch('/part')).status), 421);
  await page.goto(`http://127.0.0.1:${port}/part`);
  assert.equal(page.url(), `${origin}/part`);
  await page.close();
  assert.equal((await fetch(`http://127.0.0.1:${port}/part`)).status, 200);
  assert.equal((await serve(project(), 'start', '--target', site.origin, '--host', '127.0.0.1')).hostname, '127.0.0.1');
});

test('markup that a script fetches stays as it is, and a WebSocket gets through', async () => {
  assert.equal((await ask('/part', { 'sec-fetch-dest': 'empty' })).text, '<!doctype html><p>Part</p>');
  site.server.once('upgrade', (_, socket) =>
    socket.end('HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n'),
  );
  const [response, socket] = await once(
    request(`http://127.0.0.1:${port}`, { headers: { connection: 'Upgrade', upgrade: 'websocket' } }).end(),
    'upgrade',
  );
  socket.destroy();
  assert.equal(response.statusCode, 101);
});

test('a WebSocket that the browser resets does not end the proxy', async () => {
  const upgraded = once(site.server, 'upgrade');
  const opened = once(
    request(`http://127.0.0.1:${port}`, { headers: { connection: 'Upgrade', upgrade: 'websocket' } }).end(),
    'upgrade',
  );
  const [, atApp] = await upgraded;
  atApp.write('HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n');
  const [, atBrowser] = await opened;
  atBrowser.resetAndDestroy();
  await once(atApp.resume(), 'end');
  atApp.destroy();
  assert.equal((await ask('/part')).status, 200);
});

test('the folder is only for the runner page, and only for its flow files', async () => {
  const body = flowToJson(flowOf([]));
  const put = async (name, headers) =>
    (await ask(`/__heal/flows/${name}`, { method: 'PUT', body, 'x-heal': '1', ...headers })).status;
  assert.equal((await ask('/__heal/flows/')).status, 403);
  for (const headers of [
    { origin: 'http://localhost:1' },
    { 'sec-fetch-site': 'same-site' },
    { host: 'rebound.example' },
  ]) {
    assert.equal(await put('a.flow.json', headers), 403);
  }
  for (const name of ['..%2Fsecret.flow.json', '..%5Csecret.flow.json', 'a.js', '%'])
    assert.equal(await put(name), 400);
  assert.equal(await put('kept.flow.json', { body: '{"format": 1}' }), 400);
  assert.deepEqual(folder.list(), ['flows', 'flows/kept.flow.json', 'secret.flow.json']);
  assert.equal(await put('a.flow.json'), 200);
});

test('a site that is down gives a page that says so', async () => {
  site.pages['/down'] = ({ socket }) => socket.destroy();
  const { status, text } = await ask('/down');
  assert.deepEqual([status, /Check that the app is running/.test(text)], [502, true]);
  // In the frame of a run, that page would pass for the app's.
  await assert.rejects(ask('/down', { 'sec-fetch-dest': 'iframe' }), { code: 'ECONNRESET' });
});

test('"heal demo" serves the demo, whose flow passes in the command too', async () => {
  const own = project();
  const demo = await serve(own, 'demo');
  own.write('a.flow.json', await (await fetch(`${demo.origin}/demo/checkout.flow.json`)).text());
  assert.match(
    (await own.heal(['run', '.', '--base-url', demo.origin, '--var', 'password=any-1'])).output,
    /1 passed, 0 failed/,
  );
});

test('two projects on one port keep their flows apart, and a file that git deleted stays deleted', async () => {
  const component = { id: 'open', name: 'Open it', steps: [{ id: 'go', command: 'goto', args: { url: '/form' } }] };
  const using = (name) =>
    flowOf([['useComponent', { component: 'open' }]], { name, id: name, components: [component] });
  const first = project({ 'flows/a.flow.json': using('Alpha'), 'flows/b.flow.json': using('Beta') });
  const second = project({ 'flows/c.flow.json': using('Gamma') });
  const page = await browser.newPage();
  const names = () => page.locator('tbody a.clip').allInnerTexts();
  async function inProject(own, expected, act) {
    const child = own.start(['start', '--target', site.origin, '--port', '24560']);
    try {
      const { origin } = new URL((await child.sees(/http:\S+(?=[^]*Ctrl\+C)/))[0]);
      await page.goto('about:blank');
      await page.goto(`${origin}/__heal/heal-runner.html#/flows`);
      await until(async () => String(await names()) === expected);
      await act?.();
    } finally {
      child.kill();
      await child.done;
    }
  }
  await inProject(first, 'Alpha,Beta');
  await inProject(second, 'Gamma');
  await inProject(first, 'Alpha,Beta', async () => {
    rmSync(first.path('flows/b.flow.json'));
    await page.getByRole('link', { name: 'Alpha' }).click();
    await page.getByRole('button', { name: /^Open it/ }).click();
    await page.getByRole('button', { name: 'Name and parameters' }).click();
    await page.getByLabel('Name', { exact: true }).fill('Open the form');
    await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
    await until(() => readFileSync(first.path('flows/a.flow.json'), 'utf8').includes('Open the form'));
    await page.evaluate(() => document.querySelector('heal-runner').app.folder.sync());
    await page.getByRole('link', { name: 'Record' }).click();
    assert.equal(await page.getByLabel('Start at').inputValue(), '/');
  });
  await page.close();
  assert.deepEqual(
    [first, second].map((own) => readdirSync(own.path('flows'))),
    [['a.flow.json'], ['c.flow.json']],
  );
});
