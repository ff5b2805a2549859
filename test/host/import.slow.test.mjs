import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importFile, learnTargets } from '../../scripts/built/sdk.mjs';
import { project } from './support/cli.mjs';
import { failuresOf, runInRunnerPage, runWithRealInput, takeTargets } from './support/flows.mjs';
import { RECORDING } from '../support/chrome-recording.mjs';
import { statuses } from '../support/flows.mjs';
import { CONTROL_FLOW, sideProject, TOUR } from '../support/selenium.mjs';
import { startSite } from './support/site.mjs';

const site = await startSite();
const read = (data) => importFile(Buffer.from(JSON.stringify(data)), 'file');
const flowOfRows = (rows) => read(sideProject({ Test: rows })).flows[0];
const runRows = (rows) => runWithRealInput(flowOfRows(rows), site, { settings: { timeout: 300 } });
const failing = ({ notes }) => notes.filter(({ fails }) => fails).map(({ step }) => step);

test('a Selenium IDE test passes, and passes again with the fingerprints that it gains', async () => {
  const imported = read(sideProject({ Tour: TOUR }));
  const [flow] = imported.flows;
  assert.deepEqual(failing(imported), []);
  assert.deepEqual(flow.viewport, { width: 1100, height: 900 });
  const run = await runWithRealInput(flow, site);
  assert.deepEqual(failuresOf(run), []);
  const learned = learnTargets(flow, run);
  assert.ok(learned.steps.filter(({ args }) => args.target?.fingerprint).length > 20);
  assert.deepEqual(failuresOf(await runWithRealInput(learned, site)), []);
});

test('a Chrome Recorder recording passes', async () => {
  const imported = read(RECORDING);
  assert.deepEqual(failing(imported), []);
  assert.deepEqual(failuresOf(await runWithRealInput(imported.flows[0], site)), []);
});

test('imported flows pass in the runner page too', async () => {
  for (const flow of [flowOfRows(TOUR), flowOfRows(CONTROL_FLOW), read(RECORDING).flows[0]]) {
    assert.deepEqual(failuresOf(await runInRunnerPage(flow, site)), []);
  }
});

test('branches and loops take the right path, and a variable never becomes code', async () => {
  assert.deepEqual(failuresOf(await runRows(CONTROL_FLOW)), []);
  assert.match(
    failuresOf(await runRows([['while', 'true', '3'], ['end']])).join(),
    /does not end\. It has run 3 times/,
  );
  assert.match(
    failuresOf(
      await runRows([
        ['if', 'true'],
        ['echo', 'x'],
      ]),
    ).join(),
    /"if" has no "end"/,
  );
});

test('each kind of check can fail', async () => {
  const wrong = [
    ['verifyText', 'id=banner', 'Welcom'],
    ['verifyNotText', 'id=banner', 'Welcome'],
    ['verifyValue', 'id=name', 'x'],
    ['verifySelectedLabel', 'name=size', 'Large'],
    ['verifyChecked', 'name=gift'],
    ['verifyEditable', 'id=locked'],
    ['verifyElementPresent', 'id=gone'],
    ['verifyElementNotPresent', 'css=li[hidden]'],
    ['verifyElementNotPresent', 'css=li:no-such-class'],
    ['verifyTitle', 'Other'],
  ];
  assert.deepEqual(statuses(await runRows([['open', '/reference/'], ...wrong])), [
    'passed',
    ...wrong.map(() => 'failed'),
  ]);
});

test('a frame that is not there fails the step that selects it', async () => {
  const run = await runRows([
    ['open', '/reference/'],
    ['selectFrame', 'index=7'],
    ['assertNotVisible', 'id=error'],
  ]);
  assert.deepEqual(statuses(run), ['passed', 'failed', 'skipped']);
});

test('texts, scripts and clicks after a choice mean what they do in the IDE', async () => {
  site.pages['/form'] =
    `<textarea id=note></textarea><form onsubmit="document.title = q.value; return false"><input id=q></form>
    <select id=size><option>S<option>L</select><button id=option-save onclick="document.title = 'Saved'">Save</button>`;
  const rows = [
    ['open', '/form'],
    ['type', 'id=note', ' a\\nb\\\\${nbsp}c '],
    ['executeAsyncScript', 'Promise.resolve(encodeURI(note.value));', 'typed'],
    ['assert', 'typed', 'a%0Ab%5C%C2%A0c'],
    ['type', 'id=q', 'tea\\n'],
    ['assertTitle', 'tea'],
    ['select', 'id=size', 'label=L'],
    ['click', 'id=option-save'],
    ['assertTitle', 'Saved'],
  ];
  assert.deepEqual(failuresOf(await runRows(rows)), []);
});

test('a recording fails where Chrome would: offline, without its navigation, or in another pop-up', async () => {
  const open = { type: 'navigate', url: 'http://app.test/reference/' };
  const failuresAfter = async (...steps) => {
    const [flow] = read({ title: 'Test', steps: [open, ...steps] }).flows;
    flow.steps.findLast(({ command }) => /press|assertUrl/.test(command)).timeout = 300;
    return failuresOf(await runWithRealInput(flow, site)).join();
  };
  const network = (speed) => ({ type: 'emulateNetworkConditions', download: speed, upload: speed, latency: 0 });
  const accent = { type: 'keyDown', key: 'Dead' };
  assert.deepEqual(failing(read({ title: 'Test', steps: [network(-1), network(0), accent] })), [2]);
  const press = { type: 'keyDown', key: 'Enter' };
  const release = { type: 'keyUp', key: 'Enter', assertedEvents: [{ type: 'navigation' }] };
  assert.match(await failuresAfter(press, release), /stayed on the same page/);
  const inOther = { type: 'waitForElement', selectors: ['body'], target: 'http://app.test/other' };
  assert.match(await failuresAfter({ type: 'click', selectors: ['text/New tab'] }, inOther), /URL to be/);
});

test('a step in a loop, or with a variable in its locator, keeps to its locator', async () => {
  const rows = [
    ['open', '/reference/'],
    ['store', 'order', 'id'],
    ['click', 'id=${id}'],
    ['times', '1'],
    ['click', 'id=twice'],
    ['end'],
    ['click', 'id=twice'],
  ];
  const { steps } = learnTargets(flowOfRows(rows), await runRows(rows));
  assert.deepEqual(
    steps.flatMap(({ args }) => (args.target ? !!args.target.fingerprint : [])),
    [false, false, true],
  );
});

test("a check whose locator tells an element's state or place goes on checking that", async () => {
  const list = (items) => `<h1>List</h1><p id=note>Fruit</p><ul>${items}</ul>`;
  site.pages['/list'] = list('<li class=done>Apple<li>Pear');
  const flow = flowOfRows([
    ['open', '/list'],
    ['verifyText', 'id=note', 'Fruit'],
    ['verifyElementPresent', 'css=li.done'],
    ['verifyText', 'css=li:first-child', 'Apple'],
    ['verifyText', 'css=h1', 'List'],
  ]);
  const learned = learnTargets(flow, await runWithRealInput(flow, site));
  assert.ok(learned.steps[1].args.target.fingerprint);
  site.pages['/list'] = `${list('<li>Pear<li>Apple')}<style>h1 { opacity: 0 }</style>`;
  const run = await runWithRealInput(learned, site, { settings: { timeout: 300 } });
  assert.deepEqual(statuses(run), ['passed', 'passed', 'failed', 'failed', 'failed']);
});

test('a text check by class fails when the class has gone, and follows one that moves', async () => {
  const page = (total, steps) => `<p>Total: <b class=${total}>12 apples</b></p><div>${steps}</div>`;
  site.pages['/cart'] = page('total', '<span class=now>Pay</span> <span>Done</span>');
  const flow = flowOfRows([
    ['open', '/cart'],
    ['verifyText', 'css=.total', '12 apples'],
    ['verifyText', 'css=.now', 'Pay'],
  ]);
  const learned = learnTargets(flow, await runWithRealInput(flow, site));
  assert.deepEqual(failuresOf(await runWithRealInput(learned, site)), []);
  // The first release gave such a check a fingerprint.
  const { total } = await takeTargets(`${site.origin}/cart`, { total: '.total' });
  learned.steps[1].args.target.fingerprint = total.fingerprint;
  site.pages['/cart'] = page('sum', '<span>Pay</span> <span class=now>Done</span>');
  const run = await runWithRealInput(learned, site, { settings: { timeout: 300 } });
  assert.deepEqual(statuses(run), ['passed', 'failed', 'failed']);
});

test('suites and tests that run each other are kept', async () => {
  const tests = {
    Part: [['assert', 'who', 'Ada']],
    Whole: [
      ['store', 'Ada', 'who'],
      ['store', 'Part', 'next'],
      ['run', '${next}'],
    ],
    Loop: [['run', 'Loop']],
  };
  const imported = read(sideProject(tests, { suites: [{ name: 'Smoke', tests: ['id of Whole'] }] }));
  const [part, whole] = imported.flows;
  assert.deepEqual([part.quarantined, whole.suite, whole.components[0].name], [true, 'Smoke', 'Part']);
  assert.deepEqual(statuses(await runWithRealInput(whole, site)), ['passed', 'passed', 'passed']);
  assert.match(imported.notes.find(({ fails }) => fails).text, /would run itself/);
});

test('what cannot be converted is listed by step, fails when reached, and fails in each export', async () => {
  const rows = [
    ['open', '/reference/'],
    ['frobnicate', 'id=a'],
    ['click', 'css=div[[='],
    ['click', 'xpath=//a[@b'],
    ['click', 'dom=x'],
    ['constructor'],
  ];
  const folder = project({ 'a.side': JSON.stringify(sideProject({ Odd: rows })) });
  const imported = await folder.heal(['import', 'a.side', '--out', 'flows']);
  assert.equal(imported.code, 0);
  assert.deepEqual(imported.output.match(/(?<="Odd", step )\d/g), ['2', '3', '4', '5', '6']);
  const run = await folder.heal(['run', 'flows', '--base-url', site.origin]);
  assert.equal(run.code, 1);
  assert.match(run.output, /Step 2: .*frobnicate/);
  for (const [to, file, fails] of [
    ['playwright', 'odd.spec.ts', /throw new Error\(/g],
    ['pytest', 'test_odd.py', /pytest\.fail\(/g],
    ['chrome-recorder', 'odd.recording.json', /Promise\.reject\(/g],
  ]) {
    assert.equal((await folder.heal(['export', 'flows', '--to', to])).output.match(/could not be exported/g).length, 5);
    assert.equal(folder.read(file).match(fails).length, 5);
  }
  const steps = [
    { type: 'customStep', name: 'x' },
    { type: 'emulateNetworkConditions', download: 5, upload: 5, latency: 5 },
    { type: 'click' },
    null,
    { type: 'close', target: 'mian' },
  ];
  assert.deepEqual(failing(read({ title: 'Odd', steps })), [1, 2, 3, 4, 5]);
});

test('an imported step heals after its first passing run, and importing again overwrites nothing', async () => {
  const page = (id) =>
    `<h1>Note</h1><button id="${id}" onclick="document.title = 'Saved'">Save the note</button><button>Delete</button>`;
  const folder = project({
    'a.side': JSON.stringify(
      sideProject({
        Save: [
          ['open', '/'],
          ['click', 'id=save'],
          ['assertTitle', 'Saved'],
        ],
      }),
    ),
  });
  const run = (...more) => folder.heal(['run', 'flows/save.flow.json', '--base-url', site.origin, ...more]);
  await folder.heal(['import', 'a.side']);
  site.pages['/'] = page('save');
  const imported = folder.read('flows/save.flow.json');
  assert.match((await run()).output, /run again with --update/);
  assert.equal(folder.read('flows/save.flow.json'), imported);
  assert.match((await run('--update')).output, /Saved the imported steps' fingerprints/);
  site.pages['/'] = `<main>${page('store').replace('the note', 'note')}</main>`;
  assert.match((await run()).output, /1 of them healed/);
  await folder.heal(['import', '*.side']);
  assert.deepEqual(folder.list('flows'), ['save-2.flow.json', 'save.flow.json']);
  assert.equal(new Set(folder.list('flows').map((name) => JSON.parse(folder.read(`flows/${name}`)).id)).size, 2);
});
