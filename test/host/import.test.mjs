import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importFile, learnTargets } from '../../scripts/built/sdk.mjs';
import { project } from './support/cli.mjs';
import { failuresOf, runInRunnerPage, runWithRealInput, takeTargets } from './support/flows.mjs';
import { CONTROL_FLOW, sideProject, TOUR } from './support/selenium.mjs';
import { startSite } from './support/site.mjs';

const site = await startSite();
const read = (data) => importFile(Buffer.from(JSON.stringify(data)), 'file');
const flowOfRows = (rows) => read(sideProject({ Test: rows })).flows[0];
const runRows = (rows) => runWithRealInput(flowOfRows(rows), site, { settings: { timeout: 300 } });
const statuses = (run) => run.steps.map(({ status }) => status);
const failing = ({ notes }) => notes.filter(({ fails }) => fails).map(({ step }) => step);

const recording = {
  title: 'Recorded',
  steps: [
    {
      type: 'setViewport',
      width: 1000,
      height: 800,
      deviceScaleFactor: 1,
      isMobile: false,
      hasTouch: false,
      isLandscape: false,
    },
    { type: 'navigate', url: 'http://app.test/reference/', assertedEvents: [{ type: 'navigation' }] },
    { type: 'change', value: '${not a variable}', selectors: [['aria/Name'], ['#gone']] },
    { type: 'keyUp', key: '}' },
    { type: 'keyDown', key: 'Enter' },
    { type: 'keyUp', key: 'Enter' },
    { type: 'change', value: 'l', selectors: ['#gone', 'xpath///select'] },
    { type: 'click', selectors: [['text/Send']], offsetX: 4, offsetY: 4 },
    { type: 'waitForElement', selectors: ['#banner'], visible: false },
    { type: 'keyDown', key: 'Shift' },
    { type: 'click', button: 'secondary', selectors: ['aria/Twice[role="button"]'], offsetX: 4, offsetY: 4 },
    { type: 'keyUp', key: 'Shift' },
    { type: 'click', selectors: [['shadow-counter', 'button']], offsetX: 4, offsetY: 4 },
    { type: 'click', selectors: ['pierce/button'], frame: [0], offsetX: 4, offsetY: 4 },
    { type: 'scroll', selectors: ['#scroller'], y: 50 },
    { type: 'waitForElement', selectors: ['li'], count: 2 },
    {
      type: 'waitForElement',
      selectors: ['#log'],
      attributes: { role: 'log' },
      properties: { textContent: 'enter;${not a variable},,l,0;right true;shadow;inner;scrolled 50;' },
    },
    { type: 'click', selectors: ['text/New tab'], offsetX: 4, offsetY: 4 },
    {
      type: 'waitForExpression',
      target: 'http://app.test/reference/second.html',
      expression: 'Promise.resolve(document.title === "Second")',
    },
    { type: 'close', target: 'http://app.test/reference/second.html' },
    {
      type: 'click',
      target: 'main',
      selectors: ['text/Second page'],
      offsetX: 4,
      offsetY: 4,
      assertedEvents: [{ type: 'navigation' }],
    },
  ],
};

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
  const imported = read(recording);
  assert.deepEqual(failing(imported), []);
  assert.deepEqual(failuresOf(await runWithRealInput(imported.flows[0], site)), []);
});

test('imported flows pass in the runner page too', async () => {
  for (const flow of [flowOfRows(TOUR), flowOfRows(CONTROL_FLOW), read(recording).flows[0]]) {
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

test('a verify that fails lets the test go on and fails it, also in a loop', async () => {
  const run = await runRows([
    ['store', 'a', 'x'],
    ['times', '2'],
    ['verify', 'x', 'b'],
    ['store', 'b', 'x'],
    ['end'],
    ['assert', 'x', 'c'],
    ['echo'],
  ]);
  assert.deepEqual(statuses(run), ['passed', 'passed', 'failed', 'passed', 'passed', 'failed', 'skipped']);
  assert.equal((await runRows([['store', 'a', 'x'], ['verify', 'x', 'b'], ['echo']])).status, 'failed');
});

test('a dollar sign before a variable is a dollar sign', async () => {
  const rows = [
    ['store', '5', 'sum'],
    ['store', '$5', 'price'],
    ['assert', 'price', '$${sum}'],
  ];
  assert.deepEqual(failuresOf(await runRows(rows)), []);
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

test('a locator that only counts to an element is no fallback, nor one that an edit has left behind', () => {
  const targets = [
    ['id=a', 'id'],
    ['name=n', 'name'],
    ['css=div:nth-child(2)', 'css:finder'],
    ['xpath=//div', 'xpath:position'],
  ];
  const { steps } = flowOfRows([
    ['open', '/'],
    ['click', 'id=a', '', { targets }],
    ['click', 'id=edited', '', { targets }],
  ]);
  assert.deepEqual(
    steps.slice(1).map(({ args }) => args.target.locators),
    [['css=#a', 'css=[name="n"]'], ['css=#edited']],
  );
});

test('a check has no fallback, nor has a step on one record among several', () => {
  const row = (command, target, ...more) => [
    command,
    target,
    '',
    { targets: [[target, 'id'], ['linkText=Delete', 'linkText'], ...more] },
  ];
  const { steps } = flowOfRows([
    ['open', '/'],
    row('assertElementPresent', 'id=delete'),
    row('click', 'id=delete-17'),
    row('click', 'id=delete-ada', ['xpath=//td[2]/a', 'xpath:position']),
    row('click', 'id=delete-ada', ['xpath=//li/a', 'xpath:position']),
    row('click', 'id=delete'),
  ]);
  assert.deepEqual(
    steps.slice(1).map(({ args }) => args.target.locators.length),
    [1, 1, 1, 1, 2],
  );
});

test("a fallback finds an element that has changed, and never another record's", async () => {
  const pressedOn = async (body, flow) => {
    site.pages['/people'] = `<body onclick="document.title = event.target.title">${body}`;
    const run = await runWithRealInput(flow, site, { settings: { timeout: 300 } });
    return statuses(run)[1] === 'failed' ? 'nothing' : failuresOf(run).join() || 'Ada';
  };
  const recorded = (...selectors) =>
    read({
      title: 'Test',
      steps: [
        { type: 'navigate', url: 'http://app.test/people' },
        { type: 'click', selectors },
        { type: 'waitForExpression', expression: 'document.title === "Ada"', timeout: 300 },
      ],
    }).flows[0];
  const fromIde = (target) => {
    const targets = [
      [target, 'id'],
      ['linkText=Delete', 'linkText'],
    ];
    return flowOfRows([
      ['open', '/people'],
      ['click', target, '', { targets }],
      ['assertTitle', 'Ada'],
    ]);
  };
  const button = (who) => `<p><button title=${who} aria-label="Delete ${who}">Delete</button></p>`;
  const name = (who) => `<p><b title=${who}>${who}</b></p>`;
  const card = (who) => `<div id=card-${who}><a id=delete-${who} title=${who}>Delete</a></div>`;
  const link = (who) => `<li>${who} <a id=delete-${who} href="#/delete/${who}" title=${who}>Delete</a></li>`;
  const ofAda = [
    ['linkText=Delete', 'linkText'],
    ["xpath=//a[contains(@href, '#/delete/Ada')]", 'xpath:href'],
    ['xpath=//li/a', 'xpath:position'],
  ];
  const byLinkText = flowOfRows([
    ['open', '/people'],
    ['click', 'linkText=Delete', '', { targets: ofAda }],
    ['assertTitle', 'Ada'],
  ]);
  const cases = [
    [
      button('Bob'),
      recorded('aria/Delete Ada', 'p:nth-of-type(1) > button', 'xpath//html/body/p[1]/button'),
      'nothing',
    ],
    [button('Bob'), recorded('aria/Delete Ada', 'p > button', 'text/Delete'), 'nothing'],
    [button('Bob'), recorded('#gone', 'xpath///p[1]/button'), 'nothing'],
    [name('Bob'), recorded('p:nth-of-type(1) > b', 'text/Ada'), 'nothing'],
    [card('Bob'), fromIde('id=delete-Ada'), 'nothing'],
    [card('Bob'), fromIde('css=#card-Ada > a'), 'nothing'],
    [name('Bob') + name('Ada'), recorded('p:nth-of-type(1) > b', 'text/Ada'), 'Ada'],
    [button('Bob') + button('Ada'), recorded('text/Delete', 'p:nth-of-type(2) > button'), 'Ada'],
    [card('Ada'), recorded('aria/Remove', '#delete-Ada'), 'nothing'],
    [link('Ada'), recorded('#delete-Ada', 'text/Archive'), 'nothing'],
    [link('Ada'), recorded('#delete-Ada', 'text/Delete'), 'Ada'],
    [link('Bob'), recorded('aria/Delete', '#delete-Ada'), 'nothing'],
    [link('Bob'), byLinkText, 'nothing'],
    [link('Bob') + link('Ada'), byLinkText, 'Ada'],
    [card('Ada'), recorded('aria/Delete[role="button"]', 'text/Delete'), 'Ada'],
    [button('Ada'), recorded('aria/\uf1f8 DELETE ADA', 'p:nth-of-type(1) > button'), 'Ada'],
    [name('Ada'), recorded(['aria/Ada', 'aria/[role="none"]'], 'p:nth-of-type(1) > b'), 'Ada'],
    [name('Ada'), recorded('aria/[role="none"]', 'p:nth-of-type(1) > b'), 'Ada'],
    ['<input title=Ada value=Rome>', recorded('input:nth-of-type(1)', 'xpath///input[1]', 'text/Rome'), 'Ada'],
    [card('Ada'), fromIde('id=remove'), 'Ada'],
    [card('Ada'), fromIde('css=#card-Ada > .old'), 'Ada'],
  ];
  for (const [body, flow, pressed] of cases)
    assert.equal(await pressedOn(body, flow), pressed, flow.steps[1].args.target.locators.join());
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

test('a step whose frame, window or answer depends on a branch or a loop is listed, not guessed', () => {
  const failingIn = (...rows) => failing(read(sideProject({ Test: rows })));
  const [when, otherwise, twice, end] = [['if', 'true'], ['else'], ['times', '2'], ['end']];
  const [enter, leave, click] = [
    ['selectFrame', 'index=0'],
    ['selectFrame', 'relative=top'],
    ['click', 'id=a'],
  ];
  const popUp = (name) => ['click', 'id=a', '', { opensWindow: true, windowHandleName: name }];
  const go = (name) => ['selectWindow', `handle=\${${name}}`];
  const root = ['storeWindowHandle', 'root'];

  assert.deepEqual(failingIn(when, enter, end, click), [4]);
  assert.deepEqual(failingIn(twice, click, enter, end), [4]);
  assert.deepEqual(failingIn(popUp('a'), when, go('a'), end, leave, ['assertTitle', 'A']), [6]);
  assert.deepEqual(failingIn(when, popUp('a'), end, popUp('b'), go('b')), [5]);
  assert.deepEqual(failingIn(root, twice, popUp('a'), go('a'), go('root'), end), [6]);
  assert.deepEqual(failingIn(when, ['chooseCancelOnNextConfirmation'], end, click), [3]);

  assert.deepEqual(failingIn(when, enter, click, end, leave, click), []);
  assert.deepEqual(failingIn(when, enter, otherwise, enter, end, click), []);
  assert.deepEqual(failingIn(twice, ['open', '/'], enter, click, end), []);
  assert.deepEqual(failingIn(root, when, popUp('a'), go('a'), ['close'], go('root'), end, click), []);
  const { steps } = flowOfRows([when, enter, click, otherwise, click, end]);
  assert.deepEqual(
    steps.filter(({ command }) => command === 'click').map(({ args }) => args.target.frameLocators),
    [['index=0'], undefined],
  );
});

test('the choice of a file, and a test that needs the page of the one before it, are listed', () => {
  const tests = {
    First: [
      ['open', '/'],
      ['type', 'id=photo', 'C:\\fakepath\\a.png'],
    ],
    Second: [['assertElementNotPresent', 'id=error']],
  };
  const suites = [{ name: 'Shared', persistSession: true, tests: ['id of First', 'id of Second'] }];
  const imported = read(sideProject(tests, { suites }));
  assert.deepEqual(failing(imported), [2, undefined]);
  assert.equal(imported.flows[1].steps[0].command, 'unsupported');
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

test('a condition fails on a variable that was never set, unless it asks for that or does not get there', async () => {
  const verdictOf = async (condition) => {
    const run = await runRows([['open', '/reference/'], ['if', condition], ['echo'], ['end']]);
    return run.steps[1].problem?.code ?? run.status;
  };
  assert.equal(await verdictOf('${totl} > 0'), 'variable-missing');
  for (const condition of ['typeof ${total} === "number"', '${total} === undefined', 'false && ${total} > 0'])
    assert.equal(await verdictOf(condition), 'passed', condition);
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

test('a test that is run by a name that a branch or a loop changes is not guessed', () => {
  const [a, b] = ['A', 'B'].map((name) => ['store', name, 'next']);
  const run = ['run', '${next}'];
  const failingIn = (rows) => failing(read(sideProject({ A: [['echo']], B: [['echo']], Main: rows })));
  assert.deepEqual(failingIn([['if', 'true'], a, ['else'], b, ['end'], run]), [6]);
  assert.deepEqual(failingIn([a, ['times', '2'], run, b, ['end']]), [3]);
  assert.deepEqual(failingIn([['if', 'true'], a, run, ['else'], b, run, ['end']]), []);
  assert.deepEqual(failingIn([a, ['times', '2'], run, ['end']]), []);
});

test('a password, a key or a token in plain text becomes a secret, whichever tool typed it', () => {
  const key = 'q7Zk2VxN9bLw4TfR8mHc3JdY';
  const rows = [
    ['open', '/in?access_token=hunter1&page=2'],
    ['type', 'id=password', 'hunter2'],
    ['sendKeys', 'name=pwd', 'hunter2'],
    ['store', 'hunter3', 'word'],
    ['type', 'css=input[type="password"]', '${word}'],
    ['type', 'id=note', key],
    ['assertText', 'id=said', 'It is hunter2'],
    ['frobnicate', 'id=a', 'hunter2'],
    ['type', 'css=#password-form .city', 'Rome'],
    ['type', 'id=token-name', 'CI'],
  ];
  const side = read(sideProject({ Test: rows }));
  assert.doesNotMatch(JSON.stringify(side), /hunter|q7Zk/);
  assert.deepEqual(side.flows[0].secrets, ['accessToken', 'password', 'password2', 'apiKey']);
  const texts = side.flows[0].steps.map(({ args }) => args.url ?? args.text ?? args.value);
  assert.deepEqual(texts.slice(0, 4), [
    '/in?access_token=${accessToken}&page=2',
    '${password}',
    '${password}',
    '${password2}',
  ]);
  assert.deepEqual([texts[6], ...texts.slice(-2)], ['It is ${password}', 'Rome', 'CI']);
  assert.match(side.notes.map(({ text }) => text).join(), /HEAL_SECRET_API_KEY/);

  const steps = ['City', 'Password'].map((name) => ({
    type: 'change',
    value: `my ${name}`,
    selectors: [`aria/${name}`],
  }));
  const [recorded] = read({ title: 'Test', steps }).flows;
  assert.deepEqual(recorded.secrets, ['password']);
  assert.deepEqual(
    recorded.steps.slice(-2).map(({ args }) => args.text ?? args.value),
    ['my City', '${password}'],
  );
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

test('files as editors save them give the same flows, and others a message', () => {
  const text = JSON.stringify(sideProject({ Tour: TOUR }), null, 2);
  for (const bytes of [
    Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
    Buffer.from(`\ufeff${text}`, 'utf16le'),
  ]) {
    assert.deepEqual(importFile(bytes, 'file'), importFile(Buffer.from(text), 'file'));
  }
  assert.throws(() => read([1]), /neither a Selenium IDE project nor/);
  assert.throws(() => read({ tests: [{ name: 'a' }] }), /tests\[0\]\.commands" is missing/);
  assert.throws(() => read(sideProject({ Long: Array(5001).fill(['echo']) })), /5001 steps/);
});

test('tests that multiply by running each other are refused quickly', () => {
  const levels = Array.from({ length: 8 }, (_, level) => [
    `t${level}`,
    Array(50).fill(level < 7 ? ['run', `t${level + 1}`] : ['echo']),
  ]);
  assert.match(read(sideProject(Object.fromEntries(levels))).notes[0].text, /too many steps/);
});

test('no mix of commands and values crashes the import', () => {
  let seed = 7;
  const pick = (all) => all[(seed = (seed * 48_271) % 2_147_483_647) % all.length];
  const words = [...TOUR, ...CONTROL_FLOW].flat().filter((word) => typeof word === 'string');
  const odd = [
    '',
    '${',
    '${KEY_}',
    '__proto__',
    'css=',
    'id="\\',
    '@',
    '1e999',
    '-1',
    'javascript:1',
    '\u0000',
    ...words,
  ];
  for (let round = 0; round < 300; round++) {
    const rows = Array.from({ length: 8 }, () => [pick([...TOUR, ...CONTROL_FLOW])[0], pick(odd), pick(odd)]);
    assert.doesNotThrow(() => read(sideProject({ Test: rows })), JSON.stringify(rows));
    const steps = Array.from({ length: 8 }, () => ({
      ...pick(recording.steps),
      [pick(['url', 'key', 'value', 'selectors', 'count'])]: pick([...odd, [pick(odd)], 3]),
    }));
    assert.doesNotThrow(() => read({ title: 'Test', steps }), JSON.stringify(steps));
  }
});
