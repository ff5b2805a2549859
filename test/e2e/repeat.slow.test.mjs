// A flow that runs again: on a shared server, on another day, or with no server.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { text as bodyOf } from 'node:stream/consumers';
import { TOTP } from 'otpauth';
import { project } from '../host/support/cli.mjs';
import { at, failuresOf, statuses } from '../support/flows.mjs';
import { appTest, failureOf, withTimeout, wordsOf } from './support/app.mjs';
import { ordersApp, placeAndDelete } from './support/orders-app.mjs';

const json = (data, more) => ({ body: JSON.stringify(data), headers: { 'content-type': 'application/json' }, ...more });
const flowOf = (steps, more) => ({
  format: 1,
  id: 'flow',
  name: 'Flow',
  secrets: [],
  steps: steps.map(([command, args = {}, rest], index) => ({ id: `s${index}`, command, args, ...rest })),
  ...more,
});
const OPEN = ['goto', { url: '/app/' }];
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const SHOP = `<button onclick="place()">Place order</button><p role="status"></p><table><tbody id="rows"></tbody></table>
  <script>
    const draw = async () => (rows.innerHTML = (await (await fetch('/api/orders')).json())
      .map((id) => '<tr><td>' + id + '<td>€1250<td><button onclick="fetch(\\'/api/cancel/' + id + '\\', { method: \\'POST\\' })">Cancel</button>').join(''));
    async function place() {
      const { id } = await (await fetch('/api/orders', { method: 'POST' })).json();
      await draw();
      document.querySelector('p').textContent = 'Order ' + id + ' costs €1250.';
    }
    draw();
  </script>`;

appTest('a flow acts on the order that it has just placed, and not on the recorded one', SHOP, async (app) => {
  const orders = ['A-1040'];
  app.pages['/api/orders'] = (_, { method }) =>
    json(method === 'POST' ? { id: orders[orders.push(`A-${1040 + orders.length}`) - 1] } : orders);
  app.pages['/api/cancel/*'] = json({});
  const flow = await app.record(async (page) => {
    await press(page, 'Place order');
    await page.getByText('Order A-1041').waitFor();
    await Promise.all([
      page.waitForResponse(/cancel/),
      page.getByRole('row', { name: 'A-1041' }).getByRole('button').click(),
    ]);
  });
  assert.equal(wordsOf(flow)[1], 'Save the new value in a message or heading as ${newId}');
  const cancelled = () => app.requests.filter((request) => request.includes('cancel'));
  await app.replayGreen(flow);
  assert.deepEqual(cancelled(), ['POST /api/cancel/A-1042']);
  assert.deepEqual(failuresOf((await app.replayWithRealInput(flow)).run), []);
  assert.deepEqual(cancelled(), ['POST /api/cancel/A-1043']);

  app.deploy(SHOP.replace(`'Order ' + id`, `'Order A-1040'`));
  assert.match(failureOf((await app.replay(withTimeout(flow, 400))).run).why, /no new value like A-#/);
  assert.deepEqual(cancelled(), []);
});

const notice = (button = 'Accept all') =>
  `<div style="position: fixed; inset: 0; background: white"><button onclick="log('dismissed'); this.parentNode.remove()">${button}</button></div>`;
const BOOK = `<button onclick="log('booked'); document.body.insertAdjacentHTML('beforeend', document.querySelector('template').innerHTML)">Book</button>
  <template>${notice('OK')}</template><button onclick="log('done')">Done</button>`;

appTest("a notice that came by itself is optional, and the job's own dialog is not", BOOK + notice(), async (app) => {
  const flow = await app.record(async (page) => {
    for (const name of ['Accept all', 'Book', 'OK', 'Done']) await press(page, name);
  });
  assert.deepEqual(
    flow.steps.map(({ optional }) => !!optional),
    [false, true, false, false, false],
  );
  const page = await app.newPage();
  const replay = (markup, given = flow) => (app.deploy(markup), app.replay(withTimeout(given, 600), { page }));

  const without = await replay(BOOK);
  assert.deepEqual(
    [without.run.status, statuses(without.run)[1], without.logged],
    ['passed', 'skipped', ['booked', 'dismissed', 'done']],
  );
  const late = await replay(
    BOOK.replace(
      `log('dismissed'); this.parentNode.remove()">OK`,
      `log('dismissed'); this.parentNode.remove(); cookies.hidden = false">OK`,
    ) + notice().replace('<div', '<div id="cookies" hidden'),
  );
  assert.deepEqual([late.run.status, late.logged], ['passed', ['booked', 'dismissed', 'dismissed', 'done']]);
  assert.match(failureOf((await replay(BOOK.replace(notice('OK'), '<p>Booked</p>'))).run).what, /Could not find 'OK'/);

  // An interruption does not take the job's own step from it.
  const interruptions = [{ id: 'ok', command: 'click', args: { target: { name: 'OK', query: { text: 'OK' } } } }];
  const both = await replay(BOOK, { ...flow, interruptions });
  assert.deepEqual([failuresOf(both.run), statuses(both.run)[3]], [[], 'passed']);
});

appTest('steps call the API, reload until a text shows, and clean up after a failure', {}, async (app) => {
  let loads = 0;
  const bodies = [];
  app.pages['/app/'] = () => ({
    body: ++loads % 2 ? 'Pending' : 'Ready',
    headers: { 'set-cookie': 'user=ada; Path=/' },
  });
  app.pages['/api/*'] = (_, request) => (
    bodyOf(request).then((body) => bodies.push(`${request.headers.cookie} ${body}`)),
    json({ items: [{ id: 7 }] })
  );
  const flow = flowOf(
    [
      ['callApi', { url: '/log.js' }],
      OPEN,
      ['callApi', { method: 'POST', url: '/api/notes', json: { title: '${title}' }, save: { note: 'items[0].id' } }],
      ['reloadUntil', { text: 'Ready' }],
      ['assertPageText', { text: 'Gone' }, { timeout: 200 }],
      ['callApi', { url: '/api/never', save: { other: 'items' } }],
      ['cleanUp'],
      ['callApi', { method: 'DELETE', url: '/api/${other}' }],
      ['callApi', { method: 'DELETE', url: '/api/${note}' }],
    ],
    { variables: { title: 'Say "hi"' } },
  );
  for (const replay of [() => app.replay(flow), () => app.replayWithRealInput(flow)]) {
    const { run } = await replay();
    assert.deepEqual(
      [run.status, ...statuses(run).slice(3)],
      ['failed', 'passed', 'failed', 'skipped', 'passed', 'skipped', 'passed'],
    );
    assert.deepEqual(
      app.requests.filter((one) => one.includes('api')),
      ['POST /api/notes', 'DELETE /api/7'],
    );
    assert.equal(bodies.splice(0)[0], 'user=ada {"title":"Say \\"hi\\""}');
  }
});

appTest(
  'a flow runs at its recorded date, and its clock moves on',
  `<input oninput="log(this.value, new Date().toISOString().slice(0, 13), Date.now() > first)"><script>const first = new Date().getTime()</script>`,
  async (app) => {
    const recordedAt = { time: '2024-02-28T23:10:00Z', timeZone: 'Asia/Tokyo', locale: 'de-DE' };
    const flow = flowOf([OPEN, ['fill', { text: '${today+1:D. MMMM YYYY}', via: 'paste', target: at('input') }]], {
      recordedAt,
      clock: 'recorded',
    });
    for (const { logged } of [await app.replay(flow), await app.replayWithRealInput(flow)])
      assert.deepEqual(logged, ['1. März 2024 2024-02-28T23 true']);
  },
);

for (const transport of ['GraphQL', 'WebSocket']) {
  appTest(`recorded traffic answers in place of the server, over ${transport}`, ordersApp(transport), async (app) => {
    const heard = [];
    app.pages['/api/*'] = json({ data: { id: 44 }, accessToken: 'tok-3141' });
    app.serveSockets((text) => (heard.push(text), '{"data":{"id":44},"accessToken":"tok-3141"}'));
    const flow = withTimeout(
      await app.record(async (page) => (await page.reload(), placeAndDelete(page)), { traffic: true }),
      600,
    );
    const har = await app.page.evaluate((flow) => heal.trafficOf(flow), flow);
    assert.match(JSON.stringify(har), /Zoë Müller/);
    assert.doesNotMatch(JSON.stringify(har), /tok-3141/);

    heard.length = 0;
    const problems = async (change) => {
      app.deploy(ordersApp(transport, { change }));
      const runs = [
        await app.replay(flow, { page: app.page, network: 'recorded' }),
        await app.replayWithRealInput(flow, { traffic: { har } }),
      ];
      assert.deepEqual([heard, app.requests.filter((one) => one.includes('/api/'))], [[], []]);
      return runs.map(({ run }) => failuresOf(run).join());
    };
    assert.deepEqual(await problems(''), ['', '']);
    for (const problem of await problems('idOf = (id) => id + 1'))
      assert.match(problem, /not the write that was recorded. It sends another value in ".*id"/);
    if (transport === 'GraphQL')
      for (const problem of await problems('fetch("/api/news")'))
        assert.match(problem, /GET \/api\/news has no recorded answer/);
  });
}

appTest('heal run signs in once, with a one-time code, and again when the session has ended', {}, async (app) => {
  // Each code is about to end, so each sign-in waits for the next.
  const totp = new TOTP({ period: 1 });
  const sessions = [];
  const SIGN_IN = '<form action="/session"><input name="code"><button>Sign in</button></form>';
  app.pages['/session'] = ({ searchParams }) =>
    totp.validate({ token: searchParams.get('code'), window: 30 }) === null
      ? { status: 500 }
      : { status: 303, headers: { location: '/app/', 'set-cookie': `session=s${sessions.push(true)}; HttpOnly` } };
  app.pages['/app/'] = (_, { headers }) => (sessions[headers.cookie?.slice(-1) - 1] ? '<h1>Desk</h1>' : SIGN_IN);
  app.pages['/end'] = () => (sessions.fill(false), json({}));
  const job = (id, ...more) =>
    flowOf([OPEN, ['assertVisible', { target: at('h1') }, { timeout: 400 }], ...more], {
      id,
      name: id,
      needs: '../in.flow.json',
    });
  const folder = project({
    'in.flow.json': flowOf(
      [
        OPEN,
        ['fill', { text: '${code}', target: at('input') }],
        ['click', { target: at('button') }, { effect: 'navigates' }],
      ],
      { secrets: ['code'] },
    ),
    'jobs/a.flow.json': job('a'),
    'jobs/b.flow.json': job('b', ['callApi', { url: '/end' }]),
    'jobs/c.flow.json': job('c'),
  });
  const run = () =>
    folder.heal(['run', 'jobs', '--base-url', app.origin, '--verbose'], { HEAL_SECRET_CODE: totp.toString() });
  const { code, output } = await run();
  assert.deepEqual([code, sessions.length, output.includes(totp.secret.base32)], [0, 2, false], output);

  folder.write('in.flow.json', { ...folder.readFlow('in.flow.json'), needs: 'jobs/a.flow.json' });
  const circle = await run();
  assert.deepEqual(
    [circle.code, /in a circle: "a" needs "Flow" needs "a"/.test(circle.output)],
    [2, true],
    circle.output,
  );
});

appTest(
  'heal run starts the app and resets it, saves its traffic, and offers heal vary for a duplicate',
  {},
  async (app) => {
    const names = [];
    app.deploy(
      `<input aria-label="Name"><button onclick="fetch('/api/teams', { method: 'POST', body: JSON.stringify({ name: document.querySelector('input').value }) })">Add</button>`,
    );
    app.pages['/api/teams'] = (_, request) => {
      const answer = json({});
      const taken = names.length > 0 && app.isStrict;
      answer.until = bodyOf(request).then((body) => names.push(JSON.parse(body).name));
      return { ...answer, status: taken ? 409 : 201 };
    };
    const flow = await app.record(async (page) => {
      await page.getByLabel('Name').pressSequentially('Night shift');
      await Promise.all([page.waitForResponse(/teams/), press(page, 'Add')]);
    });
    const folder = project({ 'a.flow.json': flow });
    const run = (...flags) => folder.heal(['run', 'a.flow.json', '--base-url', app.origin, '--pace', 'fast', ...flags]);
    app.isStrict = true;
    assert.match((await run()).output, /heal vary a.flow.json 'Night shift' 'Night shift \$\{unique\}'/);

    app.isStrict = false;
    assert.equal((await folder.heal(['vary', 'a.flow.json', 'Night shift', 'Night shift '])).code, 2);
    await folder.heal(['vary', 'a.flow.json', 'Night shift', 'Night shift ${unique}']);
    const port = await freePort();
    folder.write(
      'server.cjs',
      `require('http').createServer((_, response) => response.end()).listen(${port}, '127.0.0.1')`,
    );
    const webServer = { command: 'node server.cjs', url: `http://127.0.0.1:${port}` };
    folder.write('heal.config.json', JSON.stringify({ webServer, reset: 'echo done > reset.txt' }));
    assert.match((await run('--save-traffic')).output, /Saved the traffic in a.flow.har/);
    assert.deepEqual([/^Night shift u[a-z\d]{9}$/.test(names.at(-1)), folder.read('reset.txt').trim()], [true, 'done']);
    await assert.rejects(fetch(webServer.url));

    const offline = await run('--network', 'recorded');
    assert.deepEqual([offline.code, names.length], [0, 3], offline.output);
    folder.write('a.flow.har', '{"log": {"entries": [{}]}}');
    assert.match((await run('--network', 'recorded')).output, /not a HAR file: "log.entries/);
  },
);

appTest("heal start sets the user's session aside for a flow that signs in, and puts it back", {}, async (app) => {
  let sessions = 0;
  app.pages['/app/'] = (_, { headers }) =>
    headers.cookie ? '<h1>Desk</h1>' : '<form action="/session"><input type="password"><button>Sign in</button></form>';
  app.pages['/session'] = () => ({
    status: 303,
    headers: { location: '/app/', 'set-cookie': `sid=${++sessions}; HttpOnly; Path=/` },
  });
  const server = project().start([
    'start',
    '--target',
    app.origin,
    '--port',
    String(await freePort()),
    '--host',
    '127.0.0.1',
  ]);
  try {
    const [, origin] = await server.sees(/Runner page +(\S+)\/__heal/);
    const page = await app.newPage();
    await page.goto(`${origin}/session`);
    await page.goto(`${origin}/__heal/heal-runner.html`);
    const steps = [
      OPEN,
      ['fill', { text: '${password}', target: at('input') }],
      ['click', { target: at('button') }, { effect: 'navigates' }],
    ];
    const { run } = await app.replay(flowOf(steps, { secrets: ['password'] }), {
      page,
      variables: { password: 'hunter22' },
    });
    const cookies = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`);
    assert.deepEqual([failuresOf(run), sessions, cookies], [[], 2, ['sid=1']]);
  } finally {
    server.kill();
    await server.done;
  }
});
