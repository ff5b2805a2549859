// A broken app fails the run on both stages, and its harmless twin passes.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { at, browser, failuresOf, flowOf, runWithRealInput } from './support/flows.mjs';
import { project } from './support/cli.mjs';
import { playwrightDriver } from './support/drivers.mjs';
import { sendPage, startSite } from './support/site.mjs';

const answer =
  (status, body = '<h1>Sorry</h1>', wait = 0) =>
  (_, response) =>
    setTimeout(() => response.writeHead(status, { 'content-type': 'text/html' }).end(body), wait);
const script = (code) => (_, response) =>
  response.writeHead(200, { 'content-type': 'text/javascript', 'access-control-allow-origin': '*' }).end(code);
const allowing = (status) => (_, response) => response.writeHead(status, { 'access-control-allow-origin': '*' }).end();

const site = await startSite({
  '/ok': '<h1>Fine</h1>',
  '/broken': answer(500),
  '/bare': answer(500, ''),
  '/gone': answer(404),
  '/late': answer(500, '', 2000),
  '/reset': (request) => request.socket.destroy(),
  '/poll': () => undefined,
  '/cors': allowing(503),
  '/widget.js': script('addEventListener("click", () => setTimeout(() => { throw new Error("Widget") }))'),
});
const api = await startSite({ '/cors': allowing(503) });
const elsewhere = site.origin.replace('127.0.0.1', 'localhost');

const runner = await browser.newPage();
await runner.goto(`${site.origin}/heal/heal-runner.html`);
const STAGES = {
  'the Playwright stage': runWithRealInput,
  'the runner page': (flow) => runner.evaluate((flow) => heal.run(flow), flow),
};

const button = (code) => `<h1>Shop</h1><button id="go" onclick="${code}">Go</button>`;
const link = (attributes) => `<h1>Shop</h1><a id="go" ${attributes}>Go</a>`;
const post = (action) => `<form method="post" action="${action}"><button id="go">Go</button></form>`;
const FRAME = (src) => button(`this.after(Object.assign(document.createElement('iframe'), { src: '${src}' }))`);
const SCRIPT = (src) => button(`this.after(Object.assign(document.createElement('script'), { src: '${src}' }))`);
const OLD = { flow: { errorsRecorded: undefined } };
const alerts = (message) => ({ step: { dialogs: [{ type: 'alert', message, accept: true }] } });

/** Each is a page with `#go` to click, what the failure must say, and changes to the flow. */
const BROKEN = {
  'a link to an error page': [link('href="/broken"'), /broken: 500/, OLD],
  'a link to a missing page': [link('href="/gone"'), /gone: 404/, OLD],
  'a form post to an error page': [post('/broken'), /broken: 500/, OLD],
  "a form post to the browser's error page": [post('/bare'), /bare/, OLD],
  'an error page in a pop-up': [link('href="/broken" target="_blank"'), /broken: 500/, OLD],
  'an error page that comes late in a pop-up': [link('href="/late" target="_blank"'), /late/, OLD],
  'an error page in a frame': [FRAME('/broken'), /broken: 500/, OLD],
  'a frame that gets no answer': [FRAME('/reset'), /reset/],
  'a download that answers 500': [link('href="/broken" download'), /broken/, OLD],
  'a download that answers 500 late': [link('href="/late" download'), /late/, OLD],
  'an uncaught error': [button(`throw new Error('Boom')`), /Uncaught: Boom/],
  'a rejected promise': [button(`Promise.reject('No: way')`), /Uncaught: No: way/],
  'an error in what follows a fetch': [
    button(`fetch('/ok').then((reply) => reply.text()).then(() => null.x)`),
    /Uncaught/,
  ],
  'an error after a timer': [button(`setTimeout(() => null.x, 400)`), /Uncaught/],
  'an error that blanks the page': [button(`document.body.replaceChildren(); null.x`), /blank/, OLD],
  'an error after 600 messages': [button(`for (let n = 0; n < 600; n++) console.error(n); null.x`), /Uncaught/],
  'a 5xx for a fetch': [button(`fetch('/broken', { method: 'POST' })`), /POST .*broken: 500/, OLD],
  'a 5xx from the API on another port': [button(`fetch('${api.origin}/cors')`), /cors: 503/],
  'a 5xx for a script': [SCRIPT('/broken'), /broken: 500/, OLD],
  'a script that gets no answer': [SCRIPT('/reset'), /reset/],
  'a request that gets no answer': [button(`x = new XMLHttpRequest(); x.open('GET', '/reset'); x.send()`), /reset/],
  'a last request that fails late': [button(`fetch('/late')`), /late: 500/],
  'an alert with other words': [button(`alert('Error: could not save')`), /said "Error.*was "Saved"/, alerts('Saved')],
  'a new alert': [button(`setTimeout(() => alert('Oops'), 200)`), /said "Oops"/],
};

const HARMLESS = {
  'a link, a pop-up and a frame that load': [`${link('href="/ok" target="_blank"')}<iframe src="/ok"></iframe>`],
  'a download that arrives': [link('href="/ok" download')],
  'a logged error, a 4xx and a missing image': [`${button(`console.error('Hm'); fetch('/gone')`)}<img src="/gone">`],
  "another site's failures": [button(`fetch('${elsewhere}/cors'); fetch('${elsewhere}/reset')`)],
  "another site's script that throws": [`${button('')}<script src="${elsewhere}/widget.js" crossorigin></script>`],
  'the same without CORS': [`${button('')}<script src="${elsewhere}/widget.js"></script>`],
  'a request that the app calls off': [
    button(`c = new AbortController(); fetch('/poll', { signal: c.signal }); c.abort()`),
  ],
  'a long poll that leaving cuts off': [`${link('href="/ok"')}<script>fetch('/poll')</script>`],
  'a long poll that stays open': [`${button('')}<script>fetch('/poll')</script>`],
  'a ResizeObserver loop': [
    button(`new ResizeObserver(() => (this.style.width = this.offsetWidth + 1 + 'px')).observe(this)`),
  ],
  'an error in a flow with no record': [button('null.x'), undefined, OLD],
  'an alert with another id': [button(`alert('Order #1043 saved')`), undefined, alerts('Order #1042 saved')],
};

function run(runOn, [page, , { flow, step } = {}]) {
  site.pages['/app/'] = page;
  const steps = [
    ['goto', { url: '/app/' }],
    ['click', { target: at('#go') }, { timeout: 1000, ...step }],
  ];
  return runOn(flowOf(steps, { errorsRecorded: true, ...flow }), site);
}

for (const [stage, runOn] of Object.entries(STAGES)) {
  describe(`on ${stage}`, () => {
    for (const [name, example] of Object.entries(BROKEN))
      test(`${name} fails`, async () => {
        const result = await run(runOn, example);
        assert.match(failuresOf(result).join(), example[1]);
        assert.equal(result.status, 'failed');
      });

    for (const [name, example] of Object.entries(HARMLESS))
      test(`${name} passes`, async () => assert.deepEqual(failuresOf(await run(runOn, example)), []));

    test('a flow in which no step runs fails', async () => {
      for (const steps of [[], [['goto', { url: '/ok' }, { disabled: true }]]]) {
        const result = await runOn(flowOf(steps), site);
        assert.match(failuresOf(result).join(), /tested nothing/);
        assert.equal(result.status, 'failed');
      }
    });

    test('an error that the flow itself mocks passes', async () => {
      site.pages['/app/'] = `<h1>Shop</h1><script>fetch('/ok')</script>`;
      const steps = [
        ['route', { pattern: '/ok', status: 500 }],
        ['goto', { url: '/app/' }],
      ];
      assert.deepEqual(failuresOf(await runOn(flowOf(steps), site)), []);
    });
  });
}

test('a page that leads to another origin is asked about without repeating its write', async () => {
  const requests = [];
  site.pages['/pay'] = ({ method, url, headers }, response) => {
    requests.push([method, url.includes('s3cret'), !!headers.cookie]);
    response.writeHead(303, { location: `${elsewhere}/ok` }).end();
  };
  const page = `<script>document.cookie = 'user=ada; path=/'</script>${post('/pay?token=s3cret')}`;
  assert.deepEqual(failuresOf(await run(STAGES['the runner page'], [page])), []);
  assert.deepEqual(
    requests.filter(([method]) => method !== 'GET'),
    [
      ['POST', true, true],
      ['HEAD', false, false],
    ],
  );
});

test('a check that is set to fail does not pass by being skipped', async () => {
  const checks = { console: 'off', network: 'off', accessibility: 'off', ignore: [] };
  const flow = flowOf([['goto', { url: '/ok' }]]);
  const failed = await runWithRealInput(flow, site, { checks: { ...checks, visual: 'fail' } });
  assert.match(failuresOf(failed).join(), /visual check failed.*compared only in/);
  assert.equal((await runWithRealInput(flow, site, { checks: { ...checks, visual: 'warn' } })).status, 'passed');
});

test('an error that the settings ignore passes', async () => {
  const ignoring = (flow) => runWithRealInput(flow, site, { settings: { ignoredErrors: ['/broken'] } });
  assert.deepEqual(failuresOf(await run(ignoring, BROKEN['a 5xx for a fetch'])), []);
});

/** Throws while it loads and at the click, with an id in the message, and has a request fail. */
const noisy = (more = '') =>
  `<script>fetch('/broken?at=' + Date.now()); throw new Error('No chat at ' + new Date())</script>
  ${button(`fetch('/cors').then(() => this.after('Answered')); ${more}; throw new Error('Job ' + crypto.randomUUID() + ' is stale')`)}`;

async function recordWithTag(page, body) {
  site.pages['/app/'] = body;
  await page.goto(`${site.origin}/app/`, { waitUntil: 'networkidle' });
  await page.evaluate(() => heal.record.start());
  await clickGo(page);
  return page.evaluate(() => heal.record.stop());
}

async function clickGo(page) {
  await page.click('#go');
  await page.getByText('Answered').waitFor();
}

const TAG = '<script src="/heal/heal-sdk.js" data-ui="off"></script>';
const RECORDERS = {
  'the script tag': async () => recordWithTag(await browser.newPage(), TAG + noisy()),
  "a script tag after the app's scripts": async () => recordWithTag(await browser.newPage(), noisy() + TAG),
  async 'the hosted recorder'() {
    const driver = await playwrightDriver(site);
    await driver.open(noisy());
    await driver.run('startStepRecorder');
    await clickGo(driver.page);
    return driver.run('stopStepRecorder');
  },
};

for (const [recorder, record] of Object.entries(RECORDERS))
  test(`errors that ${recorder} met stay warnings, and a new one fails`, async () => {
    const flow = await record();
    assert.deepEqual(flow.steps[1].errors, [{ uncaught: 'Job * is stale' }, { request: '/cors', method: 'GET' }]);
    for (const runOn of Object.values(STAGES)) {
      site.pages['/app/'] = noisy();
      assert.deepEqual(failuresOf(await runOn(flow, site)), []);
      site.pages['/app/'] = noisy(`Promise.reject(new Error('New'))`);
      assert.match(failuresOf(await runOn(flow, site)).join(), /Uncaught: New/);
    }
  });

test("an agent's saved flow knows the errors of its session", async () => {
  const folder = project();
  site.pages['/app/'] = noisy();
  const saved = await folder.heal(['do', `goto ${site.origin}/app/; click #go; waitForText Answered; saveFlow Noisy`]);
  assert.equal(saved.code, 0, saved.output);
  const flow = folder.readFlow(folder.list().find((name) => name.endsWith('.flow.json')));
  assert.deepEqual(failuresOf(await runWithRealInput(flow, site)), []);
  site.pages['/app/'] = `<script>throw new Error('New')</script>${noisy()}`;
  assert.match(failuresOf(await runWithRealInput(flow, site)).join(), /Uncaught: New/);
});

test('the recorded address covers the query, but not its ids and tokens', async () => {
  const checkout = (status) => (_, response) =>
    sendPage(response, TAG + link(`href="/done?status=${status}&order=${++orders}&token=secret${'x'.repeat(orders)}"`));
  let orders = 0;
  Object.assign(site.pages, { '/app/': checkout('paid'), '/done': `${TAG}<h1>Done</h1>` });
  const page = await browser.newPage();
  await page.goto(`${site.origin}/app/`);
  await page.evaluate(() => heal.record.start());
  await page.click('#go');
  await page.waitForURL(/done/);
  const flow = await page.evaluate(() => heal.record.stop());
  assert.equal(flow.steps[2].args.url, '/done?status=paid&order=*&token=*');
  flow.steps[2].timeout = 500;
  for (const runOn of Object.values(STAGES)) {
    site.pages['/app/'] = checkout('paid');
    assert.deepEqual(failuresOf(await runOn(flow, site)), []);
    site.pages['/app/'] = checkout('declined');
    assert.match(failuresOf(await runOn(flow, site)).join(), /status=declined/);
  }
});

test("an agent's saved flow knows what each step sent", async () => {
  const folder = project();
  const page = (body) =>
    `<input id="city">${button(`fetch('/ok', { method: 'POST', body: JSON.stringify(${body}) })`)}`;
  site.pages['/app/'] = page('{ city: city.value }');
  const saved = await folder.heal(['do', `goto ${site.origin}/app/; fill #city Oslo; click #go; saveFlow City`]);
  assert.equal(saved.code, 0, saved.output);
  const flow = folder.readFlow(folder.list().find((name) => name.endsWith('.flow.json')));
  assert.deepEqual(failuresOf(await runWithRealInput(flow, site)), []);
  site.pages['/app/'] = page('{}');
  assert.match(failuresOf(await runWithRealInput(flow, site)).join(), /without the city that step 2 typed/);
});
