// Calls in the shapes that WebCure documents: its command line, its Python functions and its recorder.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { openSession } from '../../scripts/built/host.mjs';
import { project, start } from './support/cli.mjs';
import { NEEDS_PYTEST, python } from './support/pytest.mjs';
import { ROOT, startSite } from './support/site.mjs';

const site = await startSite({
  '/bank': `<title>Bank</title><a href=#in>MEMBER LOGIN</a><nav><ul><li><a href=/a>Cards</a><ul><li><a href=/b>Gold</a></ul></ul></nav>
    <h2>Card</h2><button>Edit</button><h2>Address</h2><button onclick="out.textContent = 'address'">Edit</button>
    <form id=in onsubmit="out.textContent = user.value + ' ' + plan.value + ' ' + innerWidth; return false">
    <label>Member <input id=user></label><label>Plan <select id=plan><option>Free<option>Pro</select></label>
    <table><tr><td>Go<td><input type=submit></table></form><p id=out></p>`,
  '/a': '<title>A</title>',
  '/b': '<title>B</title>',
  '/paint': `<body style="background: white"><input type=password aria-label=Key style="position: fixed; top: 100px; left: 0; width: 99px; height: 50px; background: red">
    <button onclick="document.body.style.background = 'blue'">Paint</button>`,
});
// A project of modules, where a .js file has no `require`.
const work = project({ 'package.json': '{"type": "module"}', 'sub/x': '' });
const serving = work.start(['serve', '--bridge', '.webcure']);
after(() => serving.kill());
await serving.sees(/Ctrl\+C/);
const { port, token } = JSON.parse(work.read('.heal/server.json'));

async function invoke(command, args) {
  const init = {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ command, args }),
  };
  return (await fetch(`http://127.0.0.1:${port}/invoke`, init)).json();
}
const cli = (...args) => start(process.execPath, ['../.webcure/cli.js', ...args], { cwd: work.path('sub') }).done;

test("the bridge's cli.js takes key=value, and prints a screenshot's path", async () => {
  const { outcome } = JSON.parse((await cli('launchBrowser', `url=${site.origin}/bank`)).output);
  const [, ref] = /"Member" \[ref=(\w+)/.exec(outcome.snapshot);
  assert.equal(
    (await cli('fillForm', `fields=[{"name":"Member","type":"textbox","ref":"${ref}","value":"Ada"}]`)).code,
    0,
  );
  assert.match(JSON.parse((await cli('click', 'target=Edit', 'below=Address')).output).outcome.changes, /: address$/);
  const { output } = await cli('screenshot', 'filename=bank.png');
  assert.deepEqual([JSON.parse(output).result.path, output.length < 500], ['bank.png', true]);
  assert.match(work.read('bank.png'), /^.PNG/);
  assert.match((await cli('help')).output, /^click .*target=[^]*typeText/m);
});

test('each list of tabs has the index that closes or selects that tab', async () => {
  const listed = async (...call) =>
    (await invoke(...call)).result.tabs.map(({ index, title, current }) => `${index} ${title}${current ? '*' : ''}`);
  await invoke('navigate', { url: `${site.origin}/bank`, waitUntil: 'networkidle' });
  await invoke('newTab', { url: '/a' });
  assert.deepEqual(await listed('newTab', { url: '/b' }), ['1 Bank', '2 A', '3 B*']);
  assert.deepEqual(await listed('closeTab', { index: 2 }), ['1 Bank', '2 B*']);
  assert.deepEqual(await listed('selectTab', { index: 1 }), ['1 Bank*', '2 B']);
  for (const [command, args, error] of [
    ['selectTab', { tab: 1 }, /unknown key "tab"\. It takes: index/],
    ['closeTab', { index: 0 }, /whole number from 1/],
    ['closeTab', { index: '' }, /whole number from 1/],
    ['closeTab', { action: 'list' }, /unknown key "action"/],
    ['wait', { ms: 1, time: 9 }, /both "ms" and "time"/],
    ['launchBrowser', { headless: true }, /unknown key "headless"/],
    ['resize', { preset: 'tiny' }, /must be fullscreen/],
    ['screenshot', { path: 'a.png', filename: 'b.png' }, /both "path" and "filename"/],
    ['scrapeMenu', { expandTimeout: 5 }, /unknown key "expandTimeout"/],
  ])
    assert.match((await invoke(command, args)).error, error);
  assert.deepEqual(await listed('listTabs'), ['1 Bank*', '2 B']);
  assert.deepEqual((await invoke('scrapeMenu', { maxDepth: 1, includeUrls: false })).result.menus[0].items, [
    { text: 'Cards' },
  ]);
});

const hasPython = spawnSync(python, ['-c', 'import json']).status === 0;

test(
  'Python takes functions with arguments by position',
  { skip: !hasPython && 'Python is not installed.' },
  async () => {
    const script = `
import heal_client
from heal_client import WebCure, click, close_browser, extract, navigate, resize_browser, select_option, type_text
navigate("${site.origin}/bank")
resize_browser("fullscreen")
click("MEMBER LOGIN")
type_text("grace", into="#user")
select_option("Plan", "Pro")
click("#in > table > tbody > tr:nth-child(1) > td:nth-child(2) > input[type=submit]")
print(extract("#out")["data"])
client = WebCure(port=${port})
assert "outcome" not in client.invoke("navigate", {"url": "/b"})
assert WebCure(outcome=True).navigate("/a")["outcome"]["page"]["title"] == "A"
heal_client.set_port(${port})
print(client.health(), heal_client.get_page_info()["title"])
try:
    click("a", "b")
except TypeError as error:
    print(error)
close_browser()`;
    const { output } = await start(python, ['-B', '-c', script], {
      cwd: work.folder,
      env: { PYTHONPATH: `${ROOT}dist` },
    }).done;
    assert.deepEqual(output.trim().split(/\r?\n/), [
      'grace Pro 1920',
      'True A',
      'click() takes only target by position. Name the other arguments.',
    ]);
  },
);

test("the recorder's modes write a document with screenshots, and a script with waits", async (context) => {
  const folder = project();
  const before = process.cwd();
  process.chdir(folder.folder);
  const { session, browser, close } = await openSession({ out: 'heal-results' });
  after(() => close().finally(() => process.chdir(before)));
  const call = (name, args) => session.call(name, args, { dialect: 'webcure' });
  const url = `${site.origin}/paint`;
  assert.match((await call('startStepRecorder', { url, mode: 'pdf' })).problem.why, /mode/);
  assert.match((await call('startStepRecorder', { url, defaultWaitSeconds: 1 })).problem.next, /mode=python/);

  await call('startStepRecorder', { url, mode: 'both', defaultWaitSeconds: '0.25', folderName: 'steps' });
  await browser.stage.page.getByLabel('Key').pressSequentially('open-sesame-7');
  await browser.stage.page.getByRole('button', { name: 'Paint' }).click();
  const { steps, value } = await call('stopStepRecorder');
  assert.deepEqual(steps.slice(0, 2), ['Wrote steps/Recording.md', 'Wrote steps/test_recording.py']);
  assert.deepEqual(
    value.steps.map(({ command }) => command),
    ['goto', 'fill', 'click'],
  );
  assert.match(folder.read('steps/Recording.md'), /3\. Click 'Paint'\s+!\[Step 3\]\(step_3\.png\)/);
  const { data, width } = PNG.sync.read(readFileSync(folder.path('steps/step_3.png')));
  const colourAt = (x, y) =>
    data
      .subarray((y * width + x) * 4)
      .slice(0, 3)
      .join();
  assert.equal(colourAt(600, 600), '0,0,255');
  assert.notEqual(colourAt(90, 140), '255,0,0');
  const script = folder.read('steps/test_recording.py');
  assert.equal(script.match(/wait_for_timeout\(250\)/g).length, 3);
  assert.doesNotMatch(script + folder.read('steps/Recording.md'), /open-sesame/);

  await call('startStepRecorder', { url, mode: 'python' });
  await browser.stage.page.getByRole('button', { name: 'Paint' }).click();
  const [, alone] = /^Wrote (test_recording_[\d_-]+\.py)$/.exec((await call('stopStepRecorder')).steps[0]);
  await context.test('which runs by itself', NEEDS_PYTEST, async () => {
    const { code, output } = await start(python, ['-B', alone], { cwd: folder.folder }).done;
    assert.deepEqual([code, /1 passed/.test(output)], [0, true], output);
  });
});
