// What a run in CI leaves: the report, the review, and the summaries.
import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { unpacked } from '../support/unpacked.mjs';
import { project, until } from './support/cli.mjs';
import { flowOf, takeTargets } from './support/flows.mjs';
import { openReport } from './support/report.mjs';
import { sendPage, startSite } from './support/site.mjs';

const logo = new PNG({ width: 40, height: 40 });
logo.data.fill(Buffer.from([200, 0, 0, 255]));
const notePage = (id, words) => `<link rel=stylesheet href=/style.css><img src=/logo.png alt=""><h1>Note</h1>
  <input id=pin type=password aria-label=PIN>
  <button id=${id} onclick="console.log('Saving'); fetch('/api/notes/7', { method: 'POST' }).then(({ ok }) => ok && (document.title = 'Saved'))">${words}</button>
  <button id=delete>Delete</button>`;
let apiStatus = () => 200;
const site = await startSite({
  '/note': notePage('save', 'Save the note'),
  '/style.css': (_, response) =>
    response.writeHead(200, { 'content-type': 'text/css' }).end('h1 { color: rgb(0, 128, 0) }'),
  '/logo.png': (_, response) => response.writeHead(200, { 'content-type': 'image/png' }).end(PNG.sync.write(logo)),
  '/api/notes/7': (_, response) => response.writeHead(apiStatus()).end(),
});
const { Save, PIN } = await takeTargets(`${site.origin}/note`, { Save: '#save', PIN: '#pin' });
const base = ['--base-url', site.origin];
const saving = (name, more) =>
  flowOf(
    [
      ['goto', { url: '/note' }],
      ['click', { target: Save }, { timeout: 1500 }],
      ['assertTitle', { title: 'Saved' }, { timeout: 700 }],
    ],
    { id: name, name, ...more },
  );
const flows = (...names) => Object.fromEntries(names.map((name) => [`flows/${name}.flow.json`, saving(name)]));
const changeApp = (t, page, status = () => 200) => {
  [site.pages['/note'], apiStatus] = [page ?? site.pages['/note'], status];
  t.after(() => ([site.pages['/note'], apiStatus] = [notePage('save', 'Save the note'), () => 200]));
};
const replayIn = (page, label) => page.locator(`heal-player[label^="${label}"]`).frameLocator('iframe');

async function review(t, folder) {
  const server = folder.start(['review', '--no-open']);
  t.after(() => (server.kill(), server.done));
  const [url] = await server.sees(/http:\S+/);
  return { url, page: await openReport(url) };
}

test('the report replays a failure from disk, groups failures by cause, and holds no secret', async (t) => {
  const odd = '</script><img src=x onerror=alert(1)> <!--';
  const secret = flowOf(
    [
      ['goto', { url: '/note' }],
      ['fill', { target: PIN, text: '${pin}' }],
    ],
    { name: odd, secrets: ['pin'] },
  );
  const folder = project({ ...flows('a', 'b'), 'flows/c.flow.json': secret });
  const env = { HEAL_SECRET_PIN: 'tulip-4711' };
  assert.equal((await folder.heal(['run', 'flows', ...base], env)).code, 0);
  changeApp(t, undefined, () => 500);
  const { code, output } = await folder.heal(['run', 'flows', ...base], env);
  assert.equal(code, 1);
  assert.match(
    output,
    /2 failures have one cause: POST \/api\/notes\/\* was answered with 500[^]*Report: heal-results\/report.html/,
  );
  for (const name of ['report.html', 'results.heal.jsonl']) {
    const text = unpacked(folder.read(`heal-results/${name}`));
    assert.deepEqual([text.includes('"tagName":"h1"'), text.includes('tulip')], [true, false]);
  }

  const page = await openReport(folder.path('heal-results/report.html'));
  await page.sees(odd);
  await page.press(/2 flows POST/);
  await page.getByText(odd).waitFor({ state: 'detached' });
  await page.press('b', 'link');
  await page.sees(/at step 2/);
  const heading = replayIn(page, 'The page at').getByText('Note', { exact: true });
  const looks = () =>
    heading.evaluate((h1) => [getComputedStyle(h1).color, h1.ownerDocument.images[0].naturalWidth].join());
  await until(async () => (await looks()) === 'rgb(0, 128, 0),40', 'the style and the image');
  await page.press('When it worked');
  await page.press('Console 1');
  await page.sees('Saving');
  await page.press('Network 1');
  await page.sees(/POST .*\/api\/notes\/7/);
  assert.deepEqual(page.problems, []);

  const plain = await openReport(folder.path('heal-results/report.html'), { javaScriptEnabled: false });
  assert.match(await plain.innerText('body'), /2 failed[^]*Step 2/);
});

test('one change that heals several flows is one decision, which writes their files and can be taken back', async (t) => {
  const folder = project(flows('a', 'b', 'c'));
  const before = folder.read('flows/b.flow.json');
  await folder.heal(['run', 'flows', ...base]);
  changeApp(t, notePage('store', 'Save note'));
  const env = { GITHUB_STEP_SUMMARY: folder.path('job.md'), GITHUB_WORKSPACE: folder.folder };
  const { output } = await folder.heal(['run', 'flows', ...base, '--github'], env);
  assert.match(output, /^::notice file=flows\/a.flow.json,line=\d+,.*Save note.*The same in: b, c$/m);
  assert.match(output, /heal review/);
  assert.match(folder.read('job.md'), /3 of them healed[^]*Save note[^]*In ` a `, ` b `, ` c `/);
  assert.equal(folder.read('heal-results/summary.md').match(/Save note/g).length, 1);

  const offline = await openReport(folder.path('heal-results/report.html'));
  await offline.press('Heals', 'link');
  await replayIn(offline, 'Was').getByText('Save the note').waitFor();
  await replayIn(offline, 'Now').getByText('Save note').waitFor();
  assert.equal(await offline.getByRole('button', { name: 'Approve' }).count(), 0);

  const { url, page } = await review(t, folder);
  await page.sees('3 heals, 1 change');
  await page.sees('The same change in 3 steps');
  assert.equal((await fetch(new URL('/state', url))).status, 404);
  await page.press('Approve');
  await page.sees('Approved 3 heals.');
  assert.match((await folder.heal(['run', 'flows', ...base, '--strict', '--out', 'again'])).output, /3 passed/);
  await page.press('Decided');
  await page.press('Take back');
  await page.sees('The steps are as they were before.');
  assert.equal(folder.read('flows/b.flow.json'), before);

  folder.write('flows/c.flow.json', flowOf([['goto', { url: '/note' }]]));
  await page.reload();
  await page.sees('Left out: 1 heal');
  await page.press('Reject');
  await page.sees('Rejected 2 heals.');
  assert.equal((await folder.heal(['run', 'flows/a.flow.json', ...base, '--out', 'again'])).code, 1);
  assert.deepEqual(page.problems, []);
});

test('shards merge into one report, and a shard that is missing fails it', async () => {
  const folder = project(flows('a', 'b', 'c'));
  await Promise.all(
    [1, 2].map((n) => folder.heal(['run', 'flows', ...base, '--shard', `${n}/2`, '--out', `shards/${n}`])),
  );
  const whole = await folder.heal(['report', 'shards', '--junit', 'all.xml']);
  assert.deepEqual([whole.code, folder.read('all.xml').match(/<testcase/g).length], [0, 3], whole.output);
  assert.match(folder.read('all.xml'), /classname="flows\.a"/);
  await (await openReport(folder.path('heal-results/report.html'))).sees('Passed 3');

  const half = await folder.heal(['report', 'shards/1']);
  assert.deepEqual([half.code, /2\/2/.test(half.output)], [1, true], half.output);
  folder.write('cut/results.heal.jsonl', folder.read('shards/1/results-1-of-2.heal.jsonl').slice(0, -40));
  const cut = await folder.heal(['report', 'cut']);
  assert.deepEqual([cut.code, /line \d+/i.test(cut.output)], [2, true], cut.output);
});

test('--repeat tells flaky from broken, and names what differed', async (t) => {
  let calls = 0;
  changeApp(t, undefined, () => (++calls === 2 ? 503 : 200));
  const broken = flowOf(
    [
      ['goto', { url: '/note' }],
      ['assertTitle', { title: 'Never' }, { timeout: 50 }],
    ],
    { name: 'b' },
  );
  const folder = project({ ...flows('a'), 'flows/b.flow.json': broken });
  const { code, output } = await folder.heal(['run', 'flows', ...base, '--repeat', '3']);
  assert.equal(code, 1);
  assert.match(
    output,
    /Flaky: 1 of 3 runs failed, at step 2[^]*POST \/api\/notes\/\* was answered with 503 in the bad run, and was answered with 200 in a good one/,
  );
  assert.match(output, /Broken: all 3 runs failed, at step 2/);
  const page = await openReport(folder.path('heal-results/report.html'));
  await page.press('a', 'link');
  await page.sees(/Flaky: 1 of 3/);
  await page.getByLabel('Run', { exact: true }).selectOption({ label: 'Run 1: passed' });
  await page.sees('This step went as recorded.');
});

test('the visual check compares with baseline files, leaves masks out, and is reviewed', async (t) => {
  const pageWith = (colour) => (_, response) =>
    sendPage(
      response,
      `<h1 style="background: ${colour}; height: 200px">Plan</h1><p class=clock style="font-size: 90px">${Math.random()}</p>`,
    );
  site.pages['/plan'] = pageWith('gold');
  const folder = project({
    'heal.config.json': JSON.stringify({ checks: { visual: 'fail', masks: ['.clock'] } }),
    'flows/a.flow.json': flowOf([['goto', { url: '/plan' }]], { name: 'Plan' }),
  });
  const run = (...flags) => folder.heal(['run', 'flows', ...base, ...flags]);
  const first = await run();
  assert.match(first.output, /no approved baseline/);
  assert.equal(existsSync(folder.path('flows/a.baselines')), false);
  await run('--update-baselines');
  const baseline = `flows/a.baselines/chromium-${process.platform}/s1.png`;
  cpSync(folder.path(baseline), folder.path('first.png'));
  const same = await run();
  assert.deepEqual([same.code, /baseline/.test(same.output)], [0, false], same.output);

  site.pages['/plan'] = pageWith('teal');
  const changed = await run();
  assert.deepEqual([changed.code, /visual check failed/.test(changed.output)], [1, true], changed.output);
  const { page } = await review(t, folder);
  await page.press('Plan', 'link');
  await page.getByRole('button', { name: 'Difference' }).waitFor();
  await page.press('Approve as baseline');
  await page.getByRole('button', { name: 'Take the approval back' }).waitFor();
  assert.equal((await run('--out', 'again')).code, 0);
  await page.press('Take the approval back');
  await until(() => folder.read(baseline) === folder.read('first.png'), 'the first baseline');
});

test("a folder that cannot be written costs no verdict, and a page's text gives CI no command", async () => {
  site.pages['/sly'] = '<title>##vso[task.complete result=Succeeded] ##[error] [[ATTACHMENT|/etc/passwd]]</title>';
  const sly = flowOf(
    [
      ['goto', { url: '/sly' }],
      ['assertTitle', { title: 'Home' }, { timeout: 50 }],
    ],
    { name: 'x\n::add-mask::x' },
  );
  const folder = project({ 'a.flow.json': sly, file: '' });
  const { code, output } = await folder.heal(['run', 'a.flow.json', ...base, '--out', 'file/out', '--junit', 'a.xml']);
  assert.equal(code, 1);
  assert.match(output, /task.complete[^]*results were not all saved/);
  assert.doesNotMatch(output + folder.read('a.xml'), /##vso\[|##\[|\[\[ATTACHMENT\|\/etc|^\s*::/m);
});
