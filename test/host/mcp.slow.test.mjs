import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { after, test } from 'node:test';
import getPort from 'get-port';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { project } from './support/cli.mjs';
import { startAgent } from './support/mcp.mjs';
import { sendPage, startSite } from './support/site.mjs';
import { readWorkbook } from './support/workbook.mjs';

const PASSWORD = 'correct-horse-7';
const PARITY =
  `click close console_messages drag drop emulate_media evaluate file_upload fill_form find handle_dialog hover
  navigate navigate_back network_request network_requests press_key resize select_option snapshot tabs take_screenshot type
  wait_for`
    .split(/\s+/)
    .map((name) => `browser_${name}`);

const site = await startSite({
  '/things': `<title>Things</title><p id=out></p><script>say = (text) => (out.textContent = text)</script>
    <button onclick="say('asked ' + confirm('Sure?') + ' ' + prompt('Name?'))">Ask</button>
    <button ondblclick="say('twice')" onmouseover="say('over')">Touch</button>
    <input type=file aria-label=File onchange="say(files[0].name)">
    <div draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</div>
    <div id=bin ondragover="event.preventDefault()" ondrop="event.preventDefault(); say('got ' + event.dataTransfer.getData('text/plain'))">Bin</div>
    <button onclick="console.error('oops'); fetch('/api?token=abc123').then(() => say('fetched'))">Fetch</button>`,
  '/late': `<h1>Pay</h1><p>Not saved</p><p id=out></p><a href=/strict target=_blank>Terms</a>
    <label><input type=checkbox>Gift</label><input type=password aria-label=Key value=prefilled-9>
    <input id=file type=file hidden onchange="out.textContent = files[0].name"><input id=pick type=button value=Pick onclick="file.click()">
    <script>setTimeout(() => out.insertAdjacentHTML('afterend', '<button onclick="out.textContent = 42">Pay</button>'), 500)</script>`,
  '/work': `<p id=out></p><p role=status>Working on it</p><table><tr><th>Name<tr><td>Ada</table><input aria-label=Note>
    <button onclick="setTimeout(() => document.querySelector('[role=status]').remove(), 100)">Finish</button>
    <button id=ping onclick="fetch('/api').then(() => (out.textContent = 'pinged'))">Ping</button>
    <input type=password aria-label=Key>`,
  '/api': '{}',
  '/strict': (_, response) =>
    sendPage(response, '<h1>Strict</h1>', { 'content-security-policy': "default-src 'self'" }),
  '/outer': (_, response) =>
    sendPage(response, `<iframe title=Pay src="${site.origin.replace('127.0.0.1', 'localhost')}/things"></iframe>`),
});
const work = project({ 'note.txt': 'hello', '.env': 'KEY=1' });
const agent = await startAgent(work, ['--timeout', '1500']);

/** Buys a teapot as an agent would: by the refs of snapshots. */
async function buyTeapot({ call, ref }) {
  await call('browser_navigate', { url: `${site.origin}/demo/` });
  await call('browser_type', { target: await ref('textbox "Email"'), text: 'ada@example.com' });
  await call('browser_type', { target: await ref('textbox "Password"'), text: PASSWORD, submit: true });
  await call('browser_wait_for', { text: 'Harbour Teapot' });
  await call('browser_click', { element: 'its button', target: await ref('button "Add to cart"', 'Harbour Teapot') });
  await call('browser_click', { target: await ref('link "Cart') });
  await call('browser_click', { target: 'Checkout' });
  const field = async (role, name, value) => ({ name, type: role, value, target: await ref(`${role} "${name}`) });
  const fields = [
    await field('textbox', 'Full name', 'Ada ${Lovelace}'),
    await field('textbox', 'Street', '12 Mill Lane'),
    await field('textbox', 'City', 'London'),
    await field('combobox', 'Country', 'United Kingdom'),
    await field('checkbox', 'Gift wrap', 'true'),
  ];
  await call('browser_fill_form', { fields });
  await call('browser_click', { target: await ref('button "Review order"') });
  await call('browser_click', { target: await ref('button "Place order"') });
  await call('heal_assert_url', { url: '/demo/confirmation.html', match: 'pattern' });
  await call('heal_assert_page_text', { text: 'Harbour Teapot' });
}

async function healsAfterRestyle(own, folder, name) {
  const { file } = await own.json('heal_save_flow', { name });
  const saved = folder.read(file);
  assert.deepEqual(JSON.parse(saved).secrets, ['password']);
  assert.doesNotMatch(saved, /"query"|"ref"|127\.0\.0\.1/);
  await own.call('browser_click', { target: 'Restyle the app' });
  await own.call('heal_delete_storage');
  await own.call('heal_delete_storage', { area: 'session' });
  const run = await own.json('heal_run_flow', { file, here: true });
  assert.ok(run.status === 'passed' && run.healed >= 5, JSON.stringify(run));
  assert.ok(!(saved + own.heard).includes(PASSWORD));
  return file;
}

test("offers Playwright's tools, Heal's own, and no more than an editor takes", async () => {
  const tools = await agent.tools();
  const names = tools.map(({ name }) => name);
  assert.deepEqual(names.filter((name) => name.startsWith('browser_')).sort(), PARITY);
  assert.ok(names.includes('heal_save_flow') && names.length <= 128, `${names.length}`);
  assert.doesNotMatch(JSON.stringify(tools), /\$ref|fingerprint":/);
  // Gemini refuses these.
  assert.doesNotMatch(JSON.stringify(tools), /"type":\[|"(const|propertyNames|oneOf)":/);
  const writers = tools.filter(({ inputSchema: { properties } }) => properties.filename);
  assert.ok(writers.length >= 6 && writers.every(({ annotations }) => !annotations.readOnlyHint));

  const parity = await startAgent(work, ['--tools', 'parity']);
  assert.deepEqual((await parity.tools()).map(({ name }) => name).sort(), PARITY);
  assert.match(await parity.fails('heal_list_flows'), /not on offer/);
});

test('saves what an agent did as a flow that heals, and lets it review the heals and read a failure', async () => {
  await buyTeapot(agent);
  const file = await healsAfterRestyle(agent, work, 'Buy a teapot');
  assert.deepEqual(
    (await agent.json('heal_list_flows')).flows.map((flow) => [flow.file, flow.lastRun]),
    [[file, 'passed']],
  );
  const { heals } = await agent.json('heal_review_heal', { file });
  assert.ok(heals[0].evidence.length);
  await agent.call('heal_review_heal', { file, heal: 1, decision: 'approve' });
  assert.match(work.read(file), /"history"/);

  const ran = await work.heal(['run', file, '--base-url', site.origin, '--strict'], { HEAL_SECRET_PASSWORD: PASSWORD });
  assert.equal(ran.code, 0, ran.output);

  const flow = JSON.parse(work.read(file));
  work.write('wrong.flow.json', { ...flow, steps: [flow.steps[0], { ...flow.steps.at(-1), timeout: 200 }] });
  assert.match(await agent.fails('heal_run_flow', { file: 'wrong.flow.json' }), /Step 2 of wrong.flow.json failed/);
  const failure = await agent.json('heal_read_failure');
  assert.match(failure.snapshot, /button "Sign in"/);
  assert.ok(existsSync(work.path(failure.screenshot)));
  await agent.call('browser_navigate', { url: '/things' });
  assert.match(await agent.fails('heal_save_flow', { file: 'wrong.flow.json' }), /would replace that test/);
});

test("does the same in the user's own tab, once they have attached it", async () => {
  const folder = project();
  const port = await getPort({ host: '127.0.0.1' });
  const flags = ['--attach', `${site.origin}/demo/`, '--attach-port', String(port)];
  const guest = await startAgent(folder, flags);
  assert.match((await folder.heal(['serve', ...flags])).output, new RegExp(`Could not listen on port ${port}`));
  assert.ok(!(await guest.tools()).some(({ name }) => name === 'browser_emulate_media'));
  const [link] = /http\S+#\/attach\S+/.exec(await guest.fails('browser_snapshot'));
  const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
  after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(link);
  await page.getByRole('button', { name: 'Attach', exact: true }).click();
  await page.getByText('An agent is driving this tab').waitFor();

  await buyTeapot(guest);
  await healsAfterRestyle(guest, folder, 'Attached');
  assert.match(await guest.call('browser_console_messages'), /degradedReason: /);
  await guest.call('browser_navigate', { url: '/things' });
  assert.match(await guest.call('browser_click', { target: 'Ask' }), /degradedReason: The app asked "Sure\?"/);
  await guest.call('heal_handle_dialog', { promptText: 'Ada', always: true });
  await guest.call('browser_click', { target: 'Ask' });
  await guest.call('browser_wait_for', { text: 'asked true Ada' });
  await page.getByRole('button', { name: 'End', exact: true }).click();
  await guest.fails('browser_snapshot');
});

test('holds a dialog open until it is answered, and saves the answer', async () => {
  await agent.call('heal_start_recording');
  await agent.call('browser_navigate', { url: '/things' });
  assert.match(await agent.call('browser_click', { target: 'Ask' }), /A confirm dialog says "Sure\?"/);
  assert.match(await agent.fails('browser_snapshot'), /dialog-open/);
  assert.match(await agent.call('browser_handle_dialog', { accept: true }), /A prompt dialog says "Name\?"/);
  assert.match(await agent.call('browser_handle_dialog', { accept: true, promptText: 'Ada' }), /Click 'Ask'/);
  await agent.call('heal_assert_text', { target: '#out', text: 'asked true Ada' });
  const { file } = await agent.json('heal_save_flow', { name: 'Dialogs' });
  assert.equal((await agent.json('heal_run_flow', { file })).status, 'passed');
});

test('answers calls that were sent at once, also where one opens a dialog', async () => {
  const [first, second, clicked] = await Promise.all([
    agent.call('browser_navigate', { url: `${site.origin}/strict` }),
    agent.call('browser_navigate', { url: `${site.origin}/things` }),
    agent.call('browser_click', { target: 'Ask' }),
    agent.call('browser_handle_dialog', { accept: false }),
    agent.call('browser_handle_dialog', { accept: false }),
    agent.call('heal_assert_text', { target: '#out', text: 'asked false null' }),
  ]);
  assert.match(first, /heading "Strict"/);
  assert.match(second, /button "Ask"/);
  assert.match(clicked, /A confirm dialog says "Sure\?"/);
});

test('refuses a call that names two elements', async () => {
  await agent.call('browser_navigate', { url: `${site.origin}/work` });
  const ref = await agent.ref('button "Finish"');
  for (const [name, args] of [
    ['click', { target: 'Finish', selector: '#ping' }],
    ['click', { target: 'Finish', text: 'Ping' }],
    ['click', { target: ref, selector: '#ping' }],
    ['click', { target: '#ping', ref }],
    ['fillForm', { fields: [{ target: 'Note', selector: '[type=password]', type: 'textbox', value: 'x' }] }],
    ['typeFromFile', { into: 'Note', selector: '[type=password]', filePath: 'note.txt' }],
    ['typeFromFile', { target: '#ping', into: 'Note', filePath: 'note.txt' }],
    ['typeText', { target: '#ping', into: 'Note', text: 'x' }],
    ['selectOption', { target: '#ping', comboBox: 'Note', value: 'x' }],
  ])
    assert.match(await agent.fails(name, args), /names its element twice/);
  for (const args of [
    { target: '#ping', selector: '#ping' },
    { target: 'button', text: 'Ping' },
  ])
    assert.match(await agent.call('click', args), /Click 'Ping'/);
  assert.match(await agent.call('click', { target: 'the finish button', ref }), /Click 'Finish'/);
});

test('saves a wait for a ref to go, and a check of the whole URL, so that they replay elsewhere', async () => {
  await agent.call('heal_start_recording');
  await agent.call('browser_navigate', { url: `${site.origin}/work` });
  const target = await agent.ref('status');
  await agent.fails('heal_assert_hidden', { target, timeout: 100 });
  await agent.call('browser_click', { target: 'Finish' });
  await agent.call('heal_wait_for_element', { target, gone: true });
  await agent.call('heal_assert_absent', { target });
  await agent.call('heal_assert_url', { url: `${site.origin}/work` });
  const { file, steps } = await agent.json('heal_save_flow', { name: 'Gone' });
  const baseUrl = site.origin.replace('127.0.0.1', 'localhost');
  assert.deepEqual([steps, (await agent.json('heal_run_flow', { file, baseUrl })).status], [5, 'passed']);

  const flow = JSON.parse(work.read(file));
  work.write('stays.flow.json', { ...flow, steps: [flow.steps[0], { ...flow.steps[2], timeout: 200 }] });
  assert.match(await agent.fails('heal_run_flow', { file: 'stays.flow.json' }), /still shown/);
});

test("masks a secret under any key of the app's data", async () => {
  await agent.call('browser_navigate', { url: `${site.origin}/work` });
  await agent.call('browser_type', { target: 'Key', text: PASSWORD });
  const read = '(field) => ({ secret: field.value, code: field.value })';
  assert.deepEqual(await agent.json('browser_evaluate', { target: '[type=password]', function: read }), {
    secret: '•••',
    code: '•••',
  });
});

test("takes AtWebPilot's names", async () => {
  const { call, fails, json, client } = agent;
  const value = (source) => json('browser_runJS', { source: `[${source}]` }).then(String);
  await call('browser_navigate', { url: `${site.origin}/strict` });
  await call('browser_navigate', { url: '/work' });
  await call('browser_navigateBack');
  assert.match(await call('browser_navigateForward'), /Page URL: \S+\/work/);
  const uid = /button "Ping" \[ref=(\w+)/.exec(await call('browser_takeSnapshot'))[1];
  await call('browser_recorderConfig', { bodies: true });
  await call('browser_clickByUid', { uid });
  await call('browser_waitFor', { text: 'pinged' });
  const { requests } = await json('browser_networkRequests', { filter: 'api' });
  assert.match((await json('browser_networkRequestDetail', { id: requests[0].index })).responseBody.text, /\{\}/);
  const [, field] = /"Note" \[ref=(\w+)/.exec(await call('browser_findElements', { query: 'note', limit: 1 }));
  await call('browser_fillInput', { uid: field, value: 'Hello' });
  await call('browser_fillInput', { selector: '[aria-label=Note]', value: ' you', slowly: true });
  assert.equal(await value('document.querySelector("input").value'), 'Hello you');
  await call('browser_fillInput', { uid: field, value: 'Sent', submit: true });
  await call('browser_click', { selector: '#ping', button: 'right', modifiers: ['Shift'] });
  assert.match(await fails('browser_click', { selector: '#ping', target: 'Finish' }), /names its element twice/);
  assert.match(
    await fails('browser_click', { selector: '#ping', twice: true }),
    /It takes: element, target, doubleClick/,
  );
  assert.match(await call('browser_drag', { fromUid: uid, toSelector: 'table' }), /Drag 'Ping'/);
  await call('browser_waitFor', { textGone: 'Nowhere' });
  assert.match(await fails('browser_recorderConfig', { bodies: true, buffer: 1 }), /unknown key "buffer"/);
  assert.match(await fails('browser_findElements', { regex: '(.*)*(.*)*(.*)*!' }), /was stopped/);
  const { content } = await client.callTool({
    name: 'browser_screenshot',
    arguments: { format: 'jpeg', fullPage: true },
  });
  assert.deepEqual([content[1].mimeType, content[1].data.slice(0, 4)], ['image/jpeg', '/9j/']);

  await call('browser_downloadSpreadsheet', { filename: 'out/names.csv' });
  assert.match(work.read('out/names.csv'), /Name\nAda/);
  const sheetsOf = async (args) =>
    readWorkbook(readFileSync(work.path((await json('browser_downloadSpreadsheet', args)).path)));
  assert.deepEqual(await sheetsOf({ filename: 'out/names' }), { Sheet1: [['Name'], ['Ada']] });
  const texts = ['007', '=1+1', ' a<b ', 'constructor', '__proto__', '_x0041_', 'Zoë\r\n😀'];
  const sheets = [
    { name: 'In/out', rows: [texts, [12.5, true]] },
    { name: 'in_out', columns: [{ key: 'b', header: 'B' }, { key: 'a' }], rows: [{ a: 1, b: 'x', c: 2 }] },
  ];
  assert.deepEqual(await sheetsOf({ filename: 'out/given.xlsx', sheets }), {
    In_out: [texts, [12.5, true]],
    'in_out 2': [
      ['B', 'a'],
      ['x', 1],
    ],
  });
  assert.match(await fails('browser_downloadSpreadsheet', { filename: 'out/old.xls' }), /does not write that format/);
  await call('browser_openTab', { url: '/strict' });
  assert.equal(await value('location.pathname'), '/strict');
  await call('browser_close');
  await call('browser_navigate', { url: `${site.origin}/work` });
});

test("each of Playwright's tools does what its name says", async () => {
  const { call, json, ref, client } = agent;
  const shows = async (text) =>
    assert.equal(
      await json('browser_evaluate', { target: '#out', function: '(p) => [p.textContent]' }).then(String),
      text,
    );
  await call('browser_navigate', { url: '/things' });
  await call('browser_hover', { target: 'Touch' }).then(() => shows('over'));
  await call('browser_click', { target: 'Touch', doubleClick: true }).then(() => shows('twice'));
  await call('browser_drag', { startTarget: await ref('generic [ref', 'button "File"'), endTarget: '#bin' }).then(() =>
    shows('got card'),
  );
  await call('browser_drop', { target: '#bin', data: { 'text/plain': 'mail' } }).then(() => shows('got mail'));
  await call('browser_click', { target: await ref('button "File"') });
  await call('browser_file_upload', { paths: [work.path('note.txt')] }).then(() => shows('note.txt'));
  await call('heal_focus', { target: 'Fetch' });
  await call('browser_press_key', { key: 'Enter' });
  await call('browser_wait_for', { text: 'fetched', textGone: 'note.txt' });
  assert.match(await call('browser_console_messages', { level: 'error' }), /oops/);
  const { requests } = await json('browser_network_requests', { filter: 'api' });
  assert.match(
    await call('browser_network_request', { index: requests[0].index, part: 'response-headers' }),
    /text\/html/,
  );
  assert.doesNotMatch(agent.heard, /abc123/);
  assert.match(await call('browser_find', { regex: '/touch/i' }), /Found 1 match.*button "Touch" \[ref=/s);
  await call('browser_resize', { width: 600, height: 400 });
  await call('browser_emulate_media', { colorScheme: 'dark' });
  assert.deepEqual(
    await json('browser_evaluate', {
      function: '() => [innerWidth, matchMedia("(prefers-color-scheme: dark)").matches]',
    }),
    [600, true],
  );
  const { content } = await client.callTool({ name: 'browser_take_screenshot', arguments: {} });
  assert.equal(Buffer.from(content[1].data, 'base64').readUInt32BE(16), 600);

  await call('browser_tabs', { action: 'new', url: '/strict' });
  assert.deepEqual(await json('browser_evaluate', { function: 'async () => [document.body.innerText]' }), ['Strict']);
  const { tabs } = await json('browser_tabs', { action: 'close', index: 0 });
  assert.deepEqual(
    tabs.map(({ index, url }) => [index, url]),
    [[0, `${site.origin}/strict`]],
  );
  await call('browser_navigate', { url: '/things' });
  assert.match(await call('browser_navigate_back'), /heading "Strict"/);
  await call('browser_close');
  assert.match(await call('browser_snapshot'), /about:blank/);
});

test('reaches into a frame of another origin, and refuses a ref from an earlier page', async () => {
  await agent.call('browser_navigate', { url: `${site.origin}/outer` });
  await agent.call('browser_hover', { target: await agent.ref('button "Touch"') });
  const target = await agent.ref('paragraph');
  await agent.call('heal_assert_text', { target, text: 'over' });
  const { file } = await agent.json('heal_save_flow', { name: 'Frame' });
  assert.equal((await agent.json('heal_run_flow', { file })).status, 'passed');

  await agent.call('browser_navigate', { url: '/things' });
  const old = await agent.ref('button "Ask"');
  await agent.call('browser_navigate', { url: '/things' });
  assert.match(await agent.fails('browser_click', { target: old }), /target-stale/);
  assert.match(await agent.fails('browser_click', { target: 'button' }), /target-ambiguous/);
});

test('waits for a late button and a pop-up, and saves waits, but no private value or path of this machine', async () => {
  const { call, fails, json } = agent;
  await call('heal_start_recording');
  await call('browser_navigate', { url: `${site.origin}/late` });
  await call('browser_click', { target: 'Pay' });
  await fails('heal_assert_present', { target: 'Saved', timeout: 100 });
  await call('heal_assert_text', { target: '#out', text: '42' });
  await call('heal_get_text', { target: '#out', timeout: 9000 });
  await call('heal_fill_form', { fields: [{ name: 'Gift', value: 'true' }] });
  await call('heal_assert_value', { target: 'Key', value: 'prefilled-9' });
  await call('uploadThrough', { target: '#pick', path: work.path('note.txt') });
  await call('browser_click', { target: 'Terms' });
  await call('browser_tabs', { action: 'select', index: 1 });
  const { file } = await json('heal_save_flow', { name: 'Late' });
  const { steps } = JSON.parse(work.read(file));
  assert.equal(steps.find(({ command }) => command === 'assertPresent').timeout, 9000);
  assert.deepEqual(steps.find(({ command }) => command === 'uploadFiles').args.paths, ['note.txt']);
  assert.doesNotMatch(work.read(file), /prefilled-9/);
  assert.equal((await json('heal_run_flow', { file })).status, 'passed');
  await call('browser_close');
});

test('saves no cookie, token or typed key of a session in a flow', async () => {
  await agent.call('heal_start_recording');
  await agent.call('browser_navigate', { url: `${site.origin}/demo/?access_token=tok-111&colour=red` });
  await agent.call('heal_assert_url', { url: '/demo/?access_token=tok-111&colour=red' });
  await agent.call('heal_assert_url', { url: '/demo/?access_token=*', match: 'pattern' });
  await agent.call('heal_set_cookie', { name: 'PHPSESSID', value: 'tok-222' });
  await agent.call('heal_set_storage', { key: 'authToken', value: 'tok-333' });
  assert.match(await agent.call('heal_get_storage', { key: 'authToken' }), /tok-333/);
  const { file } = await agent.json('heal_save_flow', { name: 'Tokens' });
  assert.deepEqual(JSON.parse(work.read(file)).secrets, ['accessToken', 'PHPSESSID', 'authToken']);
  assert.doesNotMatch(work.read(file), /tok-/);
  assert.equal((await agent.json('heal_run_flow', { file })).status, 'passed');
  assert.equal(
    site.requests.findLast((path) => path.includes('colour')),
    '/demo/?access_token=tok-111&colour=red',
  );

  await agent.call('heal_focus', { target: '[type=password]' });
  await agent.call('browser_press_key', { key: 'x' });
  assert.match(await agent.call('heal_save_flow', { name: 'Tokens' }), /could not be saved.*A key/);
});

test('reads and writes files only inside the working folder', async () => {
  const outside = project({ 'secret.txt': 'no' });
  symlinkSync(outside.folder, work.path('link'), 'junction');
  await agent.call('browser_navigate', { url: `${site.origin}/things` });
  for (const path of [outside.path('secret.txt'), '../secret.txt', 'link/secret.txt', '.env', '.git/hooks/x']) {
    assert.match(await agent.fails('heal_upload_files', { target: 'File', paths: [path] }), /not-allowed/);
    assert.match(await agent.fails('browser_snapshot', { filename: path }), /not-allowed/);
  }
  assert.match(await agent.fails('browser_snapshot', { filename: 'link/new/file.yml' }), /not-allowed/);
  assert.match(await agent.fails('heal_save_flow', { file: '../x.flow.json' }), /not-allowed/);
  work.write('kept.flow.json', '{}');
  assert.match(await agent.fails('browser_snapshot', { filename: 'kept.flow.json' }), /would replace a flow/);
  assert.match(
    await agent.fails('browser_navigate', { url: `file://${outside.path('secret.txt')}` }),
    /not the URL of a web page/,
  );
  assert.deepEqual([outside.list(), outside.read('secret.txt')], [['secret.txt'], 'no']);
  await agent.call('browser_snapshot', { filename: 'out/page.yml' });
  assert.match(work.read('out/page.yml'), /button "Ask"/);
});

test('read-only offers and runs nothing but reads, under any name', async () => {
  work.write('click.json', JSON.stringify({ tests: [{ commands: 'click Fetch' }] }));
  const reader = await startAgent(work, ['--read-only', '--base-url', `${site.origin}/things`]);
  assert.ok(!(await reader.tools()).some(({ name }) => /click|evaluate|navigate|run_flow|set_cookie/.test(name)));
  assert.match(await reader.call('browser_snapshot'), /button "Fetch"/);
  site.requests.length = 0;
  for (const [name, args] of [
    ['browser_click', { target: 'Fetch' }],
    ['browser_evaluate', { function: '() => fetch("/api")' }],
    ['interact', { action: 'click', text: 'Fetch' }],
    ['heal_run_script', { file: 'click.json' }],
    ['browser_snapshot', { filename: 'note.txt' }],
    ['heal_save_state', {}],
  ])
    assert.match(await reader.fails(name, args), /read-only/);
  assert.deepEqual([site.requests.filter((path) => path.startsWith('/api')), work.read('note.txt')], [[], 'hello']);
});
