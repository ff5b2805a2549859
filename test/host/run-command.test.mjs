import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../scripts/built/browser.mjs';
import { literal } from '../../scripts/built/sdk.mjs';
import { unpacked } from '../support/unpacked.mjs';
import { project, until } from './support/cli.mjs';
import { at, browser, flowOf, takeTargets } from './support/flows.mjs';
import { sendPage, startSite } from './support/site.mjs';

const notePage = (id, words) =>
  `<h1>Note</h1><button id=${id} onclick="document.title = 'Saved'">${words}</button><button>Delete</button>`;
const site = await startSite({
  '/': '<title>Home</title><h1>Home</h1>',
  '/note': notePage('save', 'Save the note'),
  '/hang': () => undefined,
});
const { Save } = await takeTargets(`${site.origin}/note`, { Save: '#save' });
site.pages['/note'] = notePage('store', 'Save note');

const base = ['--base-url', site.origin];
const quick = { timeout: 100 };
const titled = (name, title, more) =>
  flowOf(
    [
      ['goto', { url: '/' }],
      ['assertTitle', { title }, quick],
    ],
    { name, ...more },
  );
const passing = (name, more) => titled(name, 'Home', more);
const failing = (name, more) => titled(name, 'Away', more);
const healing = (title) =>
  flowOf([
    ['goto', { url: '/note' }],
    ['click', { target: Save }],
    ['assertTitle', { title }, quick],
  ]);
const hanging = flowOf([['goto', { url: '/hang' }]], { name: 'Hangs' });
const outcomes = (folder) => JSON.parse(folder.read('out.json')).runs.map(({ name, outcome }) => `${name}: ${outcome}`);

/** Chromium's XML parser is a strict one. */
async function junitCases(xml) {
  const page = await browser.newPage();
  const cases = await page.evaluate((text) => {
    const parsed = new DOMParser().parseFromString(text, 'application/xml');
    if (parsed.querySelector('parsererror')) throw new Error(parsed.documentElement.textContent);
    return [...parsed.querySelectorAll('testcase')].map((one) => ({
      name: one.getAttribute('name'),
      children: [...one.children].map(({ localName }) => localName),
      text: one.textContent,
    }));
  }, xml);
  await page.close();
  return cases;
}

/** The processes whose command line names the folder, as those of a browser with its profile there do. */
const processesIn = (folder) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(folder))
    .map((line) => line.trim().split(/\s+/, 2).map(Number));
const posix = { skip: process.platform === 'win32' && 'This needs POSIX signals.' };

test('a suite gives its verdicts in the exit code, the terminal and each report', async () => {
  let tries = 0;
  site.pages['/flaky'] = (_, response) => sendPage(response, `<title>${tries++ ? 'Up' : 'Down'}</title>`);
  site.pages['/hook'] = async (request, response) => {
    site.posted = JSON.parse(Buffer.concat(await request.toArray()));
    response.end();
  };
  const odd = '\u001b[31m\u0000 <a> & &lt; ]]> \ud800 "';
  const folder = project({
    'flows/a.flow.json': passing('Same'),
    'flows/b.flow.json': titled(`Odd ${odd}`, literal(odd)),
    'flows/c.flow.json': failing('Known', { quarantined: true }),
    'flows/d/e.flow.json': passing('Same'),
    'flows/f.flow.json': titled('Rows', '${title}', { data: { rows: [{ title: 'Home' }, { title: 'No' }] } }),
    'flows/g.flow.json': flowOf(
      [
        ['goto', { url: '/flaky' }],
        ['assertTitle', { title: 'Up' }, quick],
      ],
      { name: 'Flaky' },
    ),
    'flows/notes.json': '{}',
  });
  const reports = [
    '--junit',
    'reports/out.xml',
    '--json',
    'out.json',
    '--html',
    'out.html',
    '--webhook',
    `${site.origin}/hook`,
  ];
  const { code, output } = await folder.heal(['run', 'flows', ...base, '--workers', '2', '--retries', '1', ...reports]);
  assert.equal(code, 1);
  assert.match(output, /4 passed, 2 failed, 1 quarantined, 1 flaky/);
  assert.ok(!output.includes('\u001b'));
  const cases = await junitCases(folder.read('reports/out.xml'));
  assert.deepEqual(
    cases.map(({ name, children }) => [name, children[0]]),
    [
      ['Same', undefined],
      ['Odd \ufffd[31m\ufffd <a> & &lt; ]]> \ufffd "', 'failure'],
      ['Known', 'skipped'],
      ['Same (flows/d/e.flow.json)', undefined],
      ['Rows (row 1)', undefined],
      ['Rows (row 2)', 'failure'],
      ['Flaky', 'properties'],
    ],
  );
  assert.match(cases[1].text, /<a> & &lt; \]\]>/);
  const { files, steps } = JSON.parse(folder.read('out.json')).runs[1];
  assert.equal(steps[1].problem.code, 'assertion-failed');
  assert.match(folder.read(files.screenshot), /^.PNG/);
  assert.match(folder.read(files.dom), /<h1>Home<\/h1>/);
  assert.match(unpacked(folder.read('out.html')), /"textContent":"Home"/);
  assert.deepEqual([site.posted.status, site.posted.failures.length], ['failed', 2]);
});

test('tags, suites and shards choose the flows', async () => {
  const folder = project({
    'a.flow.json': passing('A', { tags: ['smoke'], suite: 'Shop' }),
    'b.flow.json': passing('B', { tags: ['Smoke'], suite: 'Shop' }),
    'c.flow.json': failing('C', { tags: ['smoke'] }),
    'd.flow.json': failing('D', { suite: 'Shop' }),
  });
  const run = (shard) =>
    folder.heal(['run', '.', ...base, '--tag', 'smoke', '--suite', 'Shop', '--shard', shard, '--json', 'out.json']);
  assert.deepEqual([(await run('2/2')).code, outcomes(folder)], [0, ['B: passed']]);
  assert.deepEqual([(await run('3/3')).code, outcomes(folder)], [0, []]);
});

test('a heal is reported, fails a strict run, and is written only by --update from a run that passed', async () => {
  const folder = project({ 'a.flow.json': healing('Saved'), 'b.flow.json': healing('Other') });
  const [before, other] = [folder.read('a.flow.json'), folder.read('b.flow.json')];
  const plain = await folder.heal(['run', 'a.flow.json', ...base, '--junit', 'out.xml']);
  assert.deepEqual([plain.code, folder.read('a.flow.json')], [0, before]);
  assert.match(
    (await junitCases(folder.read('out.xml')))[0].text,
    /Healed step 2: Save now says "Save note", not "Save the note"/,
  );
  assert.equal((await folder.heal(['run', 'a.flow.json', ...base, '--strict'])).code, 1);

  await folder.heal(['run', '.', ...base, '--update']);
  assert.equal(folder.read('b.flow.json'), other);
  const outsideTheTarget = (text) => text.replace(/^ {6}"fingerprint": [^]*?^ {4}\}/m, '');
  assert.match(folder.read('a.flow.json'), /"name": "Save note"[^]*"history"/);
  assert.equal(outsideTheTarget(folder.read('a.flow.json')), outsideTheTarget(before));
  assert.equal((await folder.heal(['run', 'a.flow.json', ...base, '--strict'])).code, 0);
});

test('secrets from flags and from the environment reach the app, and no file or line of output', async () => {
  const secrets = { pin: 'Zx9-first-marker', cardKey: 'Zx9 second&marker', apiToken: 'Zx9/third/marker' };
  site.pages['/secret'] =
    `<form action=/echo><input name=a><input name=b type=password><textarea name=c></textarea><button>Go</button></form>`;
  site.pages['/echo'] = `<p></p><script>
    const all = [...new URLSearchParams(location.search).values()].join(' ');
    document.querySelector('p').append((document.title = all));
    console.error(all);
    fetch('/missing' + location.search);
  </script>`;
  const fills = Object.keys(secrets).map((name, index) => [
    'fill',
    { text: `\${${name}}`, target: at(`[name=${'abc'[index]}]`) },
  ]);
  const steps = [
    ['goto', { url: '/secret' }],
    ...fills,
    ['click', { target: at('button') }],
    ['assertText', { text: 'x', match: 'exact', target: at('p') }, { timeout: 1000 }],
  ];
  const folder = project({ 'a.flow.json': flowOf(steps, { secrets: ['pin'] }) });
  const reports = [
    '--junit',
    'out.xml',
    '--json',
    'out.json',
    '--html',
    'out.html',
    '--verbose',
    '--video',
    '--pictures',
  ];
  const { code, output } = await folder.heal(
    ['run', '.', ...base, '--var', `pin=${secrets.pin}`, '--var', `apiToken=${secrets.apiToken}`, ...reports],
    {
      HEAL_SECRET_CARD_KEY: secrets.cardKey,
    },
  );
  assert.equal(code, 1);
  const sent = new URL(
    site.requests.findLast((path) => path.startsWith('/echo')),
    site.origin,
  );
  assert.deepEqual([...sent.searchParams.values()], Object.values(secrets));
  assert.match(output, /It says "••• ••• •••"/);
  const texts = folder.list().filter((name) => /\.(xml|jsonl?|html|md)$/.test(name));
  assert.equal(texts.length, 7);
  for (const text of [output, ...texts.map(folder.read)])
    assert.doesNotMatch(unpacked(text).replace(/base64,[^"]*/g, ''), /Zx9|marker/);

  const video = readFileSync(folder.path(JSON.parse(folder.read('out.json')).runs[0].files.video));
  const page = await browser.newPage();
  await page.setContent(`<video muted src="data:video/webm;base64,${video.toString('base64')}"></video>`);
  assert.equal(await page.locator('video').evaluate((player) => player.play().then(() => player.videoWidth)), 1280);
  await page.close();
  assert.match((await folder.heal(['run', '.', ...base])).output, /Set HEAL_SECRET_PIN, or pass --var pin=/);
});

test('an environment gives the URL, variables and checks, and a session goes from one run to the next', async () => {
  site.pages['/login'] = (_, response) =>
    sendPage(response, '<a href="/file">Get</a>', { 'set-cookie': 'id=7; HttpOnly; Path=/' });
  site.pages['/file'] = (_, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename=a.csv' }).end('1,2');
  site.pages['/me'] = ({ headers }, response) =>
    sendPage(response, `<title>${headers.cookie}</title><script>console.error('Oh')</script>`);
  const environments = [{ name: 'test', baseUrl: site.origin, variables: { who: 'id=7' } }];
  const folder = project({
    'heal.config.json': JSON.stringify({ environments }),
    'strict.json': JSON.stringify({ environments, environment: 'test', checks: { console: 'fail' } }),
    'login.flow.json': flowOf([
      ['goto', { url: '/login' }],
      ['click', { target: at('a') }, { effect: 'changes-page' }],
      ['assertDownload', { name: 'a.csv' }],
    ]),
    'me.flow.json': flowOf([
      ['goto', { url: '/me' }],
      ['assertTitle', { title: '${who}' }, quick],
    ]),
  });
  const login = await folder.heal(['run', 'login.flow.json', '--env', 'test', '--save-storage-state', 'state.json']);
  assert.equal(folder.read(/Download: (.*)/.exec(login.output)[1]), '1,2');
  assert.equal((await folder.heal(['run', 'me.flow.json', '--env', 'test', '--storage-state', 'state.json'])).code, 0);
  assert.match(
    (await folder.heal(['run', 'me.flow.json', '--config', 'strict.json'])).output,
    /The console check failed/,
  );
});

test('wrong usage and input exit with 2, name the cause and run nothing', async () => {
  const folder = project({
    'ok/a.flow.json': passing('A'),
    'bad/a.flow.json': passing('A'),
    'bad/b.flow.json': '{"format": 1,',
    'none/a.txt': '',
    'state.json': JSON.stringify({
      cookies: [{ name: 'a', value: 'b', domain: 'x', path: '/', expires: 1.8e12 }],
      origins: [],
    }),
  });
  site.requests.length = 0;
  for (const [args, cause, env] of [
    [[], /Usage: heal/],
    [['run', 'ok', ...base, '--wokers', '2'], /Did you mean --workers/],
    [['run', 'ok'], /--base-url/],
    [['run', 'ok', '--base-url', 'ftp://x'], /URL is not valid/],
    [['run', 'gone', ...base], /gone does not exist/],
    [['run', 'none/a.txt/x', ...base], /x does not exist/],
    [['run', 'ok', ...base, '--storage-state', 'state.json'], /cookies.*0.*expires/],
    [['run', 'none', ...base], /holds no \*\.flow\.json/],
    [['run', 'bad', ...base], /bad\/b\.flow\.json .*Line 1/],
    [['run', 'ok', ...base, '--var', 'hunter2'], /^(?![^]*hunter2)[^]*name=value/],
    [['run', 'ok', ...base, '--shard', '3/2'], /like 2\/4/],
    [['run', 'ok', ...base, '--cron', 'often'], /not a schedule/],
    [['run', 'ok', ...base, '--env', 'prod'], /no environment "prod"/],
    [['run', 'ok', ...base], /CHROME_PATH/, { CHROME_PATH: folder.path('gone') }],
    [
      ['run', 'ok', ...base, '--browser', 'webkit'],
      /install webkit/,
      { PLAYWRIGHT_BROWSERS_PATH: folder.path('none') },
    ],
    [['import', 'ok/a.flow.json'], /a Heal flow already/],
    [['export', 'ok', '--to', 'cypress'], /playwright, pytest/],
  ]) {
    const { code, output } = await folder.heal(args, env);
    assert.match(output, cause);
    assert.equal(code, 2, args.join(' '));
  }
  assert.deepEqual(site.requests, []);
});

test('an app that is down fails the run with a clear message', async () => {
  const down = await startSite();
  down.close();
  const folder = project({ 'a.flow.json': passing('A') });
  const { code, output } = await folder.heal(['run', '.', '--base-url', down.origin, '--json', 'out.json']);
  assert.match(output, /connection was refused\.\s+Check that the app is running/);
  assert.deepEqual([code, outcomes(folder)], [1, ['A: failed']]);
});

test('a step that fails names the request that the app was refused, without its secret', async () => {
  site.pages['/refused'] = '<title>Sign in</title><button onclick="fetch(`/api/session?token=a1b2c3d4e5`)">Go</button>';
  const steps = [
    ['goto', { url: '/refused' }],
    ['click', { target: at('button') }, { effect: 'navigates', timeout: 1500 }],
  ];
  const { output } = await project({ 'a.flow.json': flowOf(steps) }).heal(['run', '.', ...base]);
  assert.match(output, /stayed on the same page[^]*A request failed: GET \S+\/api\/session\S*: 404/);
  assert.doesNotMatch(output, /a1b2c3d4e5/);
});

test('a request whose answer the app leaves unread is not a failed one', async () => {
  site.pages['/unread'] = (_, response) => response.writeHead(200, { 'content-type': 'application/json' }).write('{');
  site.pages['/logs'] = `<script>fetch('/unread').then(({ body }) => body.cancel()).then(() => fetch('/absent'))
    .then(() => (document.title = 'Sent'))</script>`;
  const steps = [
    ['goto', { url: '/logs' }],
    ['assertTitle', { title: 'Sent' }],
    ['goto', { url: '/' }],
  ];
  const { output } = await project({ 'a.flow.json': flowOf(steps) }).heal(['run', '.', ...base]);
  assert.deepEqual(output.match(/(?<=\(network\): GET \S+)\/\w+: \w+$/gm), ['/absent: 404']);
});

async function startHanging() {
  const folder = project({ 'a.flow.json': passing('A'), 'b.flow.json': hanging, 'c.flow.json': passing('C') });
  site.requests.length = 0;
  const child = folder.start(['run', '.', ...base, '--json', 'out.json', '--junit', 'out.xml'], {
    TMPDIR: folder.folder,
  });
  await until(() => site.requests.includes('/hang'));
  assert.notDeepEqual(processesIn(folder.folder), []);
  return { folder, child };
}

test('an interrupt leaves the reports so far, and no process', posix, async () => {
  const { folder, child } = await startHanging();
  child.kill('SIGINT');
  const { code, output } = await child.done;
  assert.match(output, /Interrupted/);
  assert.deepEqual([code, outcomes(folder)], [130, ['A: passed', 'Hangs: stopped', 'C: stopped']]);
  assert.equal((await junitCases(folder.read('out.xml'))).length, 3);
  await until(() => !processesIn(folder.folder).length);
});

test('a browser that crashes fails its flow, and the rest run in a new one', posix, async () => {
  const { folder, child } = await startHanging();
  const [browserId] = processesIn(folder.folder).find(([, parent]) => parent === child.pid);
  process.kill(browserId, 'SIGKILL');
  const { code, output } = await child.done;
  assert.match(output, /The browser crashed/);
  assert.deepEqual([code, outcomes(folder)], [1, ['A: passed', 'Hangs: failed', 'C: passed']]);
  await until(() => !processesIn(folder.folder).length);
});

test('a schedule repeats the run in a remote browser', posix, async () => {
  const server = await chromium.launchServer({ executablePath: findBrowser(), host: '127.0.0.1' });
  const args = ['run', '.', ...base, '--connect', server.wsEndpoint(), '--cron', '* * * * * *'];
  const child = project({ 'a.flow.json': passing('A') }).start(args, { CHROME_PATH: 'none here' });
  try {
    await child.sees(/1 passed[^]*1 passed/);
  } finally {
    child.kill('SIGINT');
    await child.done;
    await server.close();
  }
});

test('the doctor says what works and what does not', async () => {
  const folder = project();
  assert.equal((await folder.heal(['doctor', ...base])).code, 0);
  const { code, output } = await folder.heal(['doctor'], { CHROME_PATH: folder.path('gone') });
  assert.match(output, /✓ Playwright[^]*✗ Browser: .*CHROME_PATH/);
  assert.equal(code, 1);
});
