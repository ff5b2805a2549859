import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { after, test } from 'node:test';
import { HEAL, project, start, until } from './support/cli.mjs';
import { ROOT, startSite } from './support/site.mjs';

const site = await startSite({
  '/form': `<title>Form</title><label>Code <input id=zip></label><label>Key <input type=password id=key></label>
    <button onclick="out.textContent = zip.value + ' ' + key.value">Show</button><p id=out></p>`,
});
const work = project({ 'sub/x': '', '.heal/input.json': '{"command":"saveFlow"}' });
const serving = work.start(['serve', '--base-url', site.origin, '--timeout', '300'], {
  HEAL_SECRET_API_KEY: 'sk-live-123',
});
after(() => serving.kill());
await serving.sees(/Ctrl\+C/);
const { port, token } = JSON.parse(work.read('.heal/server.json'));

async function send(method, path, body, headers = {}) {
  const sent = request({
    host: '127.0.0.1',
    port,
    method,
    path,
    headers: { authorization: `Bearer ${token}`, ...headers },
  });
  const [response] = await once(sent.end(typeof body === 'object' ? JSON.stringify(body) : body), 'response');
  return { code: response.statusCode, headers: response.headers, ...JSON.parse((await response.toArray()).join('')) };
}
const invoke = (command, args) => send('POST', '/invoke', { command, args });

test('lets in only a program that has the token', async () => {
  const goto = { command: 'goto', args: { url: '/form' } };
  const refusals = [
    [401, { authorization: '' }],
    [401, { authorization: `Bearer ${'0'.repeat(32)}` }],
    [403, { origin: site.origin }],
    [403, { origin: 'null' }],
    [403, { host: `rebound.example:${port}` }],
  ];
  for (const [code, headers] of refusals) {
    for (const [method, path, body] of [
      ['POST', '/invoke', goto],
      ['GET', '/tools'],
      ['GET', '/health'],
      ['OPTIONS', '/invoke'],
    ]) {
      const answer = await send(method, path, body, headers);
      assert.deepEqual([answer.code, answer.headers['access-control-allow-origin']], [code, undefined]);
    }
  }
  assert.deepEqual([site.requests, (await send('GET', '/health')).browserOpen], [[], false]);
  assert.ok(!serving.output.includes(token) && !existsSync(work.path('.heal/output.json')));
  if (process.platform !== 'win32') assert.equal(statSync(work.path('.heal/server.json')).mode & 0o077, 0);
});

test('says what is wrong with a request', async () => {
  assert.match((await send('POST', '/invoke', '{"command": }')).error, /Line 1, column 13/);
  assert.match((await send('POST', '/invoke', { comand: 'x' })).error, /unknown key "comand"/);
  assert.equal((await send('POST', '/invoke', ' '.repeat(11 * 1024 * 1024))).code, 413);
  assert.equal((await send('GET', '/invoke')).code, 404);
  assert.match((await invoke('clik')).error, /Did you mean click/);
  assert.match((await invoke('constructor')).error, /is not a command/);
  assert.match((await invoke('click', { targt: 'x' })).error, /unknown key "targt"/);
  const { tools } = await send('GET', '/tools');
  assert.equal(tools.find(({ name }) => name === 'evaluate').effect, 'script');
});

test('keeps the browser between calls of the command, and masks secrets', async () => {
  const heal = async (...args) => {
    const { code, output } = await start(process.execPath, [HEAL, ...args], {
      cwd: work.path('sub'),
    }).done;
    return { code, ...JSON.parse(output) };
  };
  assert.equal((await heal('navigate', 'url=/form')).code, 0);
  await heal('typeText', 'text=00123', 'into=Code');
  await invoke('fill', { target: 'Key', text: '${API_KEY}' });
  await invoke('click', { target: 'Show' });
  assert.equal((await heal('getText', 'target=#out')).result.data, '00123 •••');
  assert.equal((await invoke('evaluate', { expression: 'key.value.length' })).result.data, 11);
  const failed = await heal('call', 'click', 'target=Nothing');
  assert.deepEqual([failed.code, failed.problem.code], [1, 'target-missing']);
  assert.match((await work.heal(['snapshot'])).output, /^- button "Show"/m);
  assert.match((await work.heal(['serve'])).output, /serving this folder already/);
});

test('goes on with a call that a dialog has held up', async () => {
  await invoke('evaluate', { script: 'zip.oninput = () => (zip.oninput = null) ?? confirm("Sure?")' });
  const fields = [
    { name: 'Code', value: '1' },
    { name: 'Code', value: '2' },
  ];
  assert.equal((await invoke('fillForm', { fields })).dialog.message, 'Sure?');
  assert.equal((await invoke('handleDialog')).status, 'ok');
  assert.equal((await invoke('getValue', { target: 'Code' })).result.data, '2');
});

test('answers input.json with output.json, also one that is written in pieces or as Windows saves it', async () => {
  const answer = async () => {
    await until(() => !existsSync(work.path('.heal/input.json')) && existsSync(work.path('.heal/output.json')));
    return JSON.parse(work.read('.heal/output.json'));
  };
  work.write('.heal/input.json', '{"id": 1, "command": "launchBrowser", ');
  appendFileSync(work.path('.heal/input.json'), '"args": {"url": "/form"}}');
  const { id, status, result } = await answer();
  assert.deepEqual([id, status, result.title], [1, 'ok', 'Form']);
  work.write('.heal/input.json', Buffer.from('\ufeff{"command": "find", "args": {"text": "Show"}}\r\n', 'utf16le'));
  assert.match((await answer()).result.output, /^button "Show" \[ref=e\d+\]$/);
  work.write('.heal/input.json', '{"command": ');
  assert.match((await answer()).error, /ends too early/);
});

const python = [process.env.HEAL_TEST_PYTHON ?? [], 'python3', 'python']
  .flat()
  .find((program) => spawnSync(program, ['-c', 'import json']).status === 0);

test('has a Python client', { skip: !python && 'Python is not installed.' }, async () => {
  const script = `
from heal_client import Heal, HealError
heal = Heal()
heal.goto(url="/form")
heal.type_text(text="Zo\\u00eb", into="Code")
print(heal.health(), "click" in heal.tools(), heal.get_value(target="#zip")["data"] == "Zo\\u00eb")
for client in (heal, Heal(port=${port}, token="wrong")):
    try:
        client.click(target="Nothing")
    except HealError as error:
        print(error.code)`;
  const { output } = await start(python, ['-B', '-c', script], {
    cwd: work.path('sub'),
    env: { PYTHONPATH: `${ROOT}dist` },
  }).done;
  assert.deepEqual(output.trim().split(/\r?\n/), ['True True True', 'target-missing', 'invalid-usage']);
});

test(
  'tidies up at an interrupt, and has another token the next time',
  { skip: process.platform === 'win32' },
  async () => {
    serving.kill('SIGINT');
    await serving.done;
    assert.ok(!existsSync(work.path('.heal/server.json')));
    assert.match((await work.heal(['snapshot'])).output, /Start "heal serve"/);
    const again = work.start(['serve']);
    after(() => again.kill());
    await again.sees(/Ctrl\+C/);
    assert.notEqual(JSON.parse(work.read('.heal/server.json')).token, token);
  },
);
