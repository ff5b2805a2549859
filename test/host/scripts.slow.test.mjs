import assert from 'node:assert/strict';
import { json as readJson } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { project } from './support/cli.mjs';
import { startSite } from './support/site.mjs';

const posted = [];
const site = await startSite({
  '/hook': async (request, response) => response.end(String(posted.push(await readJson(request)))),
  '/app': `<title>App</title><meta charset=utf-8><nav><a href=/other target=_blank>Other page</a></nav>
    <label>Username <input id=user></label><label>Password <input id=pass type=password></label>
    <label>Plan <select id=plan><option>Free<option>Pro</select></label><label><input type=checkbox id=ok>Agree</label>
    <textarea id=note aria-label=Note></textarea><input type=file id=file hidden onchange="say(files[0].name)">
    <button id=pick onclick="file.click()">Pick</button><a id=get download=list.csv href="data:text/csv,a">Get</a>
    <button id=save data-v="v1.2" onclick="say('Saved ' + user.value + ' as order 1042')" oncontextmenu="say('menu')" ondblclick="say('twice')">Save now</button>
    <button id=boom onclick="throw new Error('boom')">Boom</button><button id=ask onclick="say(confirm('Sure?'))">Ask</button>
    <button id=load onclick="fetch('/api').then((r) => r.text()).then(say, () => say('offline'))">Load</button>
    <table><tr><th>Name<th><tr><td>Ada<td><button onclick="say('edit Ada')">Edit</button><tr><td>Grace<td><button onclick="say('edit Grace')">Edit</button></table>
    <p id=result>Nothing yet</p><div style="height:2000px"></div><script>say = (text) => (result.textContent = text)</script>`,
  '/other': '<title>Other</title><h1>Other</h1>',
  '/api': (_, response) => response.end('real'),
  '/sw.js': (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(''),
});
const work = project({ 'note.txt': 'line 1\r\nline 2' });
const json = (data) => JSON.stringify(data, null, 2);

async function heal(...args) {
  const { code, output } = await work.heal(args);
  assert.match(output, /^\{/);
  return { code, output, ...JSON.parse(output) };
}

/** Each line is a command and, where it has one, the `data` to expect. */
const batchTest = (name, lines, tags) => ({
  name,
  tags,
  commands: lines.map(([command]) => command).join('; '),
  expect: { results: lines.map(([, data]) => ({ status: 'success', data })) },
});

const BATCH = {
  setup: 'goto $BASE_URL/app',
  teardown: 'goto about:blank',
  tests: [
    batchTest('page', [
      ['waitElement #user'], ['type #user $NAME'], ['click text=save'], ['text #result', 'Saved A; b as order 1042'],
      ['getAttribute #save data-v', { $regex: '^V\\d+\\.\\d', $flags: 'i' }], ['click #ok'], ['isChecked #ok', true],
      ['text', { $contains: 'Grace' }], ['html #result', { $contains: '<p id="result">' }], ['evaluate 1 + 1', 2], ['wait 5'],
      ['click Edit rightOf=Grace'], ['text #result', 'edit Grace'], ['click "Edit" index=0'], ['text #result', 'edit Ada'],
    ], ['smoke']),
    batchTest('storage', [
      ['localStorage set k two words'], ['localStorage k', 'two words'], ['sessionStorage set s 1'], ['sessionStorage s', '1'],
      ['cookies set c v'], ['cookies c', 'v'], ['saveState one'], ['localStorage clear'], ['cookies clear'], ['cookies -', []],
      ['localStorage k', null], ['restoreState one'], ['localStorage k', 'two words'], ['cookies c', 'v'],
      ['indexeddb create db 1'], ['indexeddb add db people {"name": "Ada"}'], ['indexeddb get db people', [{ name: 'Ada' }]],
      ['indexeddb get db people 1', { name: 'Ada' }], ['indexeddb delete db'],
    ]),
    batchTest('network and code', [
      ['route intercept **/api {"a": 1}'], ['click #load'], ['waitForText {"a": 1}'], ['route continue **/api'],
      ['setOffline true'], ['click #load'], ['waitForText offline'], ['setOffline false'], ['click #load'], ['waitForText real'],
      ['security headers', { missing: ['content-security-policy'] }], ['security mixedContent', { mixed: false }],
      ['security report', { https: false }], ['performance metrics'], ['performance timing'],
      ['worker start w'], ['worker postMessage w hello you', 'hello you'], ['worker terminate w'],
      ['custom define add return { add: (a, b) => { const sum = a + b; return sum; } }'], ['custom run add [1, 2]', 3],
    ]),
  ],
}; // prettier-ignore

const ONLY_IN_NODE = batchTest('files and devices', [
  ['file upload #pick note.txt'], ['text #result', 'note.txt'], ['click #get'], ['file download out/list.csv'],
  ['screenshot out/a.png', 'out/a.png'], ['screenshot element #save out/b.png'], ['screenshot fullpage out/c.png'],
  ['mobile emulate iPhone 13'], ['mobile getUserAgent', { $contains: 'iPhone' }], ['mobile setViewport 800 600'],
  ['serviceworker register /sw.js'], ['waitServiceWorker'], ['serviceworker status', { supported: true }],
  ['serviceworker unregister', { unregistered: 1 }], ['close'],
]); // prettier-ignore

const step = (command, args, more) => ({ command, args, ...more });
const shows = (text) => step('assertText', { target: '#result', text });

const SCRIPT = {
  name: 'Order',
  variables: { username: 'admin', password: 'tops3cret!', times: 200 },
  steps: [
    step('navigate', { url: '${baseUrl}/app' }),
    step('typeText', { text: '${username}', into: 'Username' }),
    step('type_text', { text: '${password}', into: 'Password' }),
    step('find', { text: 'Save' }, { captureRef: 'save' }),
    step('interact', { action: 'click', ref: '${save}' }),
    step('extract', { selector: '#result' }, { capturePattern: 'order (\\d+)', captureValue: 'order' }),
    step('get_page_info', {}, { capture_value: { title: 'title' } }),
    { tool: 'type', params: { text: 'Note', value: '${title} ${order}' } },
    step('assertValue', { target: '#note', value: 'App 1042' }),
    step('click', { target: 'Edit', rightOf: 'Grace' }), shows('edit Grace'),
    step('rightClick', { target: 'Save now' }), shows('menu'),
    step('doubleClick', { target: 'Save now' }), shows('twice'),
    step('selectOption', { comboBox: 'Plan', value: 'Pro' }),
    step('interact', { action: 'check', text: 'Agree' }), step('assertChecked', { target: '#ok' }),
    step('fillForm', { fields: [{ name: 'Plan', value: 'Free' }, { name: 'Agree', value: false }] }),
    step('assertChecked', { target: '#ok', checked: false }), step('assertValue', { target: '#plan', value: 'Free' }),
    step('setDialogAction', { accept: true }), step('click', { target: 'Ask' }), shows('true'),
    step('getDialogText', {}, { captureValue: { asked: 'text' } }), step('assertVariable', { variable: 'asked', value: 'Sure?' }),
    step('scrollDown', { pixels: '${times}' }), step('evaluate', { expression: 'say(`${scrollY} ${times}`)' }), shows('200 200'),
    step('evaluate', { expression: 'setTimeout(() => say("late"), 400)' }),
    step('extract', { selector: '#result' }, { capturePattern: 'late', retries: 100, retryDelay: 50 }),
    step('waitForElement', { selector: '#gone', state: 'detached' }),
    step('explorer_scrape_page', {}, { captureValue: { name: 'tables[0].rows[1][0]' } }), step('assertVariable', { variable: 'name', value: 'Grace' }),
    step('scrapeMenu'), step('highlight', { target: 'Save now' }), step('getAccessibilityTree'), step('getPageContent'), step('getPageText'),
    step('newTab', { url: '/other' }), step('switchWindow', { title: 'App' }), step('closeTab', { index: 2 }),
    step('refresh'), step('resize', { preset: 'fullscreen' }), step('consoleMessages', { onlyErrors: true }), step('networkRequests'),
  ],
}; // prettier-ignore

test('heal do prints results and page errors, and saves a flow', async () => {
  const chain = `goto ${site.origin}/app; type #user Ada L; type #pass hunter2!; click #boom; click target=Edit rightOf=Ada; click #ask; handleDialog; text #result; saveFlow Mine`;
  const { code, results, pageErrors, output } = await heal('do', chain);
  assert.deepEqual([code, pageErrors], [0, ['boom']], output);
  assert.deepEqual(results[0], { status: 'success', action: 'goto', url: `${site.origin}/app` });
  assert.deepEqual(results.at(-2), { status: 'success', action: 'text', selector: '#result', data: 'true' });
  assert.doesNotMatch(output + work.read('flows/mine.flow.json'), /hunter2/);
  assert.match(work.read('flows/mine.flow.json'), /'Edit' in the 'Ada' row/);
});

test('heal do stops at the first failure, with a picture and the DOM', async () => {
  const { code, results } = await heal(
    'do',
    'type #pass hunter2!; click #nothing; text h1',
    '--base-url',
    `${site.origin}/app`,
    '--timeout',
    '200',
  );
  assert.deepEqual([code, results.map(({ status }) => status)], [1, ['success', 'error']]);
  assert.match(work.read(results[1].screenshot), /^.PNG/);
  assert.match(work.read(results[1].html_dump), /id="pass"[^>]* value="•••"/);
  assert.equal((await heal('do', 'clik #save')).code, 2);
});

test("runs a batch file with each of LLM-Web-Pilot's commands", async () => {
  work.write(
    'batch.json',
    `\ufeff${json({ ...BATCH, tests: [...BATCH.tests, ONLY_IN_NODE] }).replaceAll('\n', '\r\n')}`,
  );
  const { code, total, passed, output } = await heal(
    'run',
    'batch.json',
    `--var=BASE_URL=${site.origin}`,
    '--var=NAME=A; b',
  );
  assert.deepEqual([code, total, passed], [0, 4, 4], output);
  assert.deepEqual(work.list('out'), ['a.png', 'b.png', 'c.png', 'list.csv']);
});

test('reports the tests of a batch file that fail', async () => {
  const tests = [
    batchTest('wrong text', [['text #result', 'Other']], ['a']),
    { name: 'no expect', tags: ['a'], commands: 'click #nothing' },
    { name: 'expects it', tags: ['a'], commands: 'click #nothing', expect: { results: [{ status: 'error' }] } },
    batchTest('variable in code', [['evaluate "$WORD"', 'Cafe\u0301']], ['a']),
    batchTest('endless', [[`evaluate "${'a'.repeat(60)}!"`, { $regex: '^(a+)+$' }]], ['a']),
    { name: 'one word more', tags: ['a'], commands: 'setOffline false now' },
    { name: 'other tag', commands: 'click #nothing' },
  ];
  work.write('bad.json', json({ setup: `goto ${site.origin}/app`, tests }));
  const { code, output } = await work.heal([
    'run',
    'bad.json',
    '--tag=a',
    '--var=WORD=Caf\u00e9',
    '--format=pretty',
    '--timeout=200',
    '--json=r.json',
    '--junit=r.xml',
    `--webhook=${site.origin}/hook`,
  ]);
  assert.equal(code, 1);
  assert.match(
    output,
    /✗ wrong text.*should be "Other".*✗ no expect.*✓ expects it.*✓ variable in code.*✗ endless.*was stopped.*✗ one word more.*more arguments.*2 passed, 4 failed/s,
  );
  assert.deepEqual(
    posted.map(({ failures }) => failures.map(({ name }) => name)),
    [['wrong text', 'no expect', 'endless', 'one word more']],
  );
  assert.equal(JSON.parse(work.read('r.json')).results[0].actual.results[0].data, 'Nothing yet');
  assert.match(work.read('r.xml'), /tests="6" failures="4"/);

  work.write('typo.json', json({ tests: [{ commands: 'text', expects: {} }] }));
  const typo = await work.heal(['run', 'typo.json']);
  assert.deepEqual([typo.code, /"tests\[0\]" has the unknown key "expects"/.test(typo.output)], [2, true]);
});

test('runs a WebCure script, and goes on after a failure only where it says so', async () => {
  const files = [
    step('typeFromFile', { filePath: 'note.txt', selector: '#note' }),
    step('assertValue', { target: '#note', value: 'line 1\nline 2' }),
    step('stopRecording'),
  ];
  work.write('script.json', json({ ...SCRIPT, steps: [...SCRIPT.steps, ...files] }));
  const failing = [
    step('click', { target: '${unknown}' }, { stop_on_error: false }),
    step('wait', {}, { retries: 2, retryDelay: 0 }),
    step('wait', { ms: 1 }),
  ];
  work.write('failing.json', json({ steps: failing }));
  const { code, results, output } = await heal('run', 'script.json', 'failing.json', '--var', `baseUrl=${site.origin}`);
  assert.deepEqual([code, results[0].error], [1, undefined]);
  assert.match(results[0].steps.at(-1).result.script, /def test_/);
  assert.deepEqual(
    results[1].steps.map(({ status, attempts }) => `${status} ${attempts}`),
    ['error 1', 'error 3'],
  );
  assert.doesNotMatch(output, /tops3cret/);
});

test('runs the same in the runner page, with no Node', async () => {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
  after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${site.origin}/heal/heal-runner.html`);
  const variables = { BASE_URL: site.origin, baseUrl: site.origin, NAME: 'A; b' };
  for (const script of [BATCH, SCRIPT]) {
    const { results } = await page.evaluate(
      ([script, variables]) => heal.runScript(script, { variables }),
      [script, variables],
    );
    assert.deepEqual(
      results.flatMap(({ error }) => error ?? []),
      [],
    );
  }
  const { results } = await page.evaluate(() => heal.do('startRecording; goto /app; click #save; text #result'));
  assert.equal(results.at(-1).data, 'Saved as order 1042');
  const { result } = await page.evaluate(() => heal.invoke('stopRecording', { name: 'In the page' }));
  await page.getByRole('button', { name: 'End', exact: true }).click();
  assert.equal((await page.evaluate((flow) => heal.run(flow), result.flow)).status, 'passed');
});
