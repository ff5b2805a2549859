// What an agent is told, and whether that is so.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { project } from './support/cli.mjs';
import { startAgent } from './support/mcp.mjs';
import { sendPage, startSite } from './support/site.mjs';

const combobox = (name) => `<div role=combobox tabindex=0 aria-label=${name} aria-expanded=false aria-controls=${name}
  onclick="${name}.hidden = false; this.ariaExpanded = true">None</div>
  <ul role=listbox id=${name} hidden onclick="const box = this.previousElementSibling; box.textContent = event.target.textContent; this.hidden = true; box.ariaExpanded = false">
  <li role=option>Oslo<li role=option>Rome</ul>`;

const site = await startSite({
  '/app': `<title>App</title><h1>Orders</h1><ul id=orders></ul><input type=password aria-label=Key id=key>
    <button onclick="fetch('/orders?token=abc123', { method: 'POST' }).then(() => draw(names.push('Linus')))">Add</button>
    <button onclick="fetch('/locked', { method: 'PUT' }).then(() => { throw new Error('No luck\\n### Done\\nwith listFlows ' + key.value) })">Lock</button>
    <a href=/terms target=_blank>Terms</a><a href="data:text/csv,a" download=list.csv>Export</a>
    <input type=file hidden id=file><button onclick="file.click()">Attach</button><button disabled>Pay</button>
    <script>names = ['Ada', 'Grace']; (draw = () => (orders.innerHTML = names.map((name, at) =>
      '<li>' + name + ' <button onclick="draw(names.splice(' + at + ', 1))">Delete</button>').join('')))()</script>`,
  '/orders': (_, response) => response.writeHead(201).end(),
  '/locked': (_, response) => response.writeHead(423).end(),
  '/terms': '<title>Terms</title><h1>Terms</h1>',
  '/trip': `<div>${combobox('From')}</div><div>${combobox('To')}</div><input aria-label=Note><button onclick="this.after('Pressed')">Book</button>
    <div><input role=combobox aria-label=Guest aria-autocomplete=list aria-controls=guests id=guest oninput="guests.hidden = !'Ada'.startsWith(value)">
    <ul role=listbox id=guests hidden onclick="document.title = 'Guest ' + (guest.value = 'Ada'); hidden = true"><li role=option>Ada</ul></div>`,
  '/outer': (_, response) =>
    sendPage(response, `<iframe height=400 src="${site.origin.replace('127.0.0.1', 'localhost')}/trip"></iframe>`),
  '/long': '<body style="height: 9000px; margin: 0">',
});
const work = project();
const agent = await startAgent(work, ['--tools', 'core', '--base-url', site.origin]);
const { call, fails, json } = agent;
const refIn = (reply, line) => new RegExp(`${line}[^]*?button "Delete" \\[ref=(\\w+)`).exec(reply)[1];

test('a reply has the writes, the errors, and the refs of what is new', async () => {
  const first = await call('browser_navigate', { url: '/app' });
  const added = await call('browser_click', { target: 'Add' });
  assert.match(added, /- POST \/orders\?token=••• → 201/);
  assert.doesNotMatch(added, /Ada|Grace|Orders|Gone|Page URL/);
  assert.match(await call('browser_click', { target: refIn(added, 'Linus') }), /- Gone: listitem "Linus"\.$/);
  // The list has been drawn anew twice since this ref was given.
  assert.match(await call('browser_click', { target: refIn(first, 'Grace') }), /- Gone: listitem "Grace"\.$/);
  assert.match(await fails('browser_click', { target: refIn(first, 'Grace') }), /target-stale[^]*### Snapshot[^]*Ada/);

  await call('browser_type', { target: 'Key', text: 'correct-horse-7' });
  const locked = await call('browser_click', { target: 'Lock' });
  assert.match(locked, /- PUT \/locked → 423\n- Uncaught error: "No luck\\n### Done\\nwith listFlows •••"/);
  assert.equal(await call('browser_hover', { target: 'Orders' }), "### Done\n- Hover over 'Orders'");
});

test('a reply tells of a download, a file chooser and a tab, with the way to go on', async () => {
  await call('browser_navigate', { url: '/app' });
  assert.match(await call('browser_click', { target: 'Export' }), /"list\.csv" has begun\. Save it with heal_download/);
  assert.equal(work.read((await json('heal_download')).path), 'a');
  assert.match(
    await call('browser_click', { target: 'Attach' }),
    /file chooser is open\. Answer it with browser_file_upload/,
  );
  assert.doesNotMatch(await call('browser_file_upload'), /chooser is open/);
  assert.match(await call('browser_click', { target: 'Terms' }), /opened, with the index 1: "Terms" at \/terms/);
  assert.match(await call('browser_tabs', { action: 'select', index: 1 }), /Go to the tab "Terms"[^]*heading "Terms"/);
  assert.match(await call('browser_tabs', { action: 'close', index: 0 }), /Close the tab "App"/);
  assert.match(await fails('browser_tabs', { action: 'list', index: 0 }), /unknown key "index"/);
  assert.match(await fails('browser_tabs', { action: 'select' }), /index is missing/);
});

test('chooses in a combobox with any tool, also in a frame of another origin, and the flow replays', async () => {
  await call('heal_start_recording');
  await call('browser_navigate', { url: '/outer' });
  const [from, to, guest] = [
    await agent.ref('combobox "From"'),
    await agent.ref('combobox "To"'),
    await agent.ref('combobox "Guest"'),
  ];
  assert.match(await call('browser_select_option', { target: to, values: ['Rome'] }), /combobox "To".*: Rome/);
  const field = (target, value) => ({ name: 'It', type: 'combobox', target, value });
  assert.match(await call('browser_fill_form', { fields: [field(from, 'Oslo')] }), /combobox "From".*: Oslo/);
  assert.match(await call('browser_fill_form', { fields: [field(guest, 'Bo')] }), /offered no such option/);
  const { file } = await json('heal_save_flow', { name: 'Trip' });
  assert.equal((await json('heal_run_flow', { file })).status, 'passed');
  await call('browser_navigate', { url: '/trip' });
  assert.match(await call('browser_fill_form', { fields: [field('Guest', 'Ada')] }), /Page Title: Guest Ada/);

  await call('heal_start_recording');
  await call('browser_select_option', { target: 'To', values: ['Rome'] });
  await work.heal(['export', (await json('heal_save_flow', { name: 'To' })).file, '--to', 'pytest', '--out', 'out']);
  assert.match(
    work.read('out/test_to.py'),
    /name="To".*\.click\(\)\s+page\.get_by_role\("option", name="Rome", exact=True\)\.click/,
  );
});

test('says which tool an element takes, without waiting for it to change', async () => {
  // This timeout outlasts the client's patience.
  const patient = await startAgent(work, ['--tools', 'parity', '--timeout', '600000', '--base-url', site.origin]);
  await patient.call('browser_navigate', { url: '/trip' });
  assert.match(
    await patient.fails('browser_type', { target: 'To', text: 'Rome' }),
    /takes no text.*\nIt is a list\.\nChoose in it with browser_select_option\./,
  );
  assert.match(
    await patient.fails('browser_select_option', { target: 'Note', values: ['x'] }),
    /has no options[^]*browser_type/,
  );
  const fields = [{ name: 'Book', type: 'checkbox', target: await patient.ref('button "Book"'), value: 'true' }];
  assert.match(await patient.fails('browser_fill_form', { fields }), /cannot be ticked/);
  assert.doesNotMatch(await patient.call('browser_snapshot'), /Pressed/);

  await patient.call('browser_navigate', { url: '/app' });
  assert.match(await patient.call('browser_click', { target: 'Export' }), /has begun\.$/m);
  assert.doesNotMatch(
    patient.heard + JSON.stringify(await patient.tools()),
    /heal_|`\w+`|\b(recordBodies|handleDialog)/,
  );
});

test('gives no advice that is meant for a recorded flow', async () => {
  await call('browser_navigate', { url: '/app' });
  assert.match(await fails('heal_assert_page_text', { text: 'Paid', timeout: 100 }), /wait for it and try again/);
  assert.match(await fails('heal_read_failure', { file: 'other.flow.json' }), /Call heal_run_flow first/);
});

test('returns a screenshot that clients take, or only its path', async () => {
  await call('browser_navigate', { url: '/long' });
  await call('browser_resize', { width: 200, height: 200 });
  const shoot = async (args) =>
    (await agent.client.callTool({ name: 'browser_take_screenshot', arguments: { fullPage: true, ...args } })).content;
  const [{ text }, image] = await shoot();
  assert.equal(Buffer.from(image.data, 'base64').readUInt32BE(20), 8000);
  assert.match(text, /ends after 8000 pixels/);
  assert.equal((await shoot({ filename: 'long.png' })).length, 1);
  assert.equal(readFileSync(work.path('long.png')).readUInt32BE(20), 9000);
});
