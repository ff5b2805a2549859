import { assert } from '@open-wc/testing';
import { RECORDING } from '../../../test/support/chrome-recording.mjs';
import { failuresOf, statuses } from '../../../test/support/flows.mjs';
import { APP_URL, appTest } from '../../../test/support/frame-app.js';
import { CONTROL_FLOW, sideProject, TOUR } from '../../../test/support/selenium.mjs';
import { importFile } from './import-file.js';

const utf8 = (text) => new TextEncoder().encode(text);
const read = (data) => importFile(utf8(JSON.stringify(data)), 'file');
const flowOfRows = (rows) => read(sideProject({ Test: rows })).flows[0];
const failing = ({ notes }) => notes.filter(({ fails }) => fails).map(({ step }) => step);

it('a locator that only counts to an element is no fallback, nor one that an edit has left behind', () => {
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

it('a check has no fallback, nor has a step on one record among several', () => {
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

appTest("a fallback finds an element that has changed, and never another record's", '', async (app) => {
  const pressedOn = async (body, flow) => {
    app.deploy(`<body onclick="document.title = event.target.title">${body}`);
    const { run } = await app.replay(flow, { settings: { timeout: 300 } });
    return statuses(run)[1] === 'failed' ? 'nothing' : failuresOf(run).join() || 'Ada';
  };
  const recorded = (...selectors) =>
    read({
      title: 'Test',
      steps: [
        { type: 'navigate', url: `http://app.test${APP_URL}` },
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
      ['open', APP_URL],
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
    ['open', APP_URL],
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
    assert.strictEqual(await pressedOn(body, flow), pressed, flow.steps[1].args.target.locators.join());
});

it('a step whose frame, window or answer depends on a branch or a loop is listed, not guessed', () => {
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

it('the choice of a file, and a test that needs the page of the one before it, are listed', () => {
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
  assert.strictEqual(imported.flows[1].steps[0].command, 'unsupported');
});

it('a test that is run by a name that a branch or a loop changes is not guessed', () => {
  const [a, b] = ['A', 'B'].map((name) => ['store', name, 'next']);
  const run = ['run', '${next}'];
  const failingIn = (rows) => failing(read(sideProject({ A: [['echo']], B: [['echo']], Main: rows })));
  assert.deepEqual(failingIn([['if', 'true'], a, ['else'], b, ['end'], run]), [6]);
  assert.deepEqual(failingIn([a, ['times', '2'], run, b, ['end']]), [3]);
  assert.deepEqual(failingIn([['if', 'true'], a, run, ['else'], b, run, ['end']]), []);
  assert.deepEqual(failingIn([a, ['times', '2'], run, ['end']]), []);
});

it('a password, a key or a token in plain text becomes a secret, whichever tool typed it', () => {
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
  assert.notMatch(JSON.stringify(side), /hunter|q7Zk/);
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

it('files as editors save them give the same flows, and others a message', () => {
  const text = JSON.stringify(sideProject({ Tour: TOUR }), null, 2);
  for (const bytes of [
    utf8(`\ufeff${text.replaceAll('\n', '\r\n')}`),
    new Uint8Array(Uint16Array.from(`\ufeff${text}`, (unit) => unit.charCodeAt(0)).buffer),
  ]) {
    assert.deepEqual(importFile(bytes, 'file'), importFile(utf8(text), 'file'));
  }
  assert.throws(() => read([1]), /neither a Selenium IDE project nor/);
  assert.throws(() => read({ tests: [{ name: 'a' }] }), /tests\[0\]\.commands" is missing/);
  assert.throws(() => read(sideProject({ Long: Array(5001).fill(['echo']) })), /5001 steps/);
});

it('tests that multiply by running each other are refused quickly', () => {
  const levels = Array.from({ length: 8 }, (_, level) => [
    `t${level}`,
    Array(50).fill(level < 7 ? ['run', `t${level + 1}`] : ['echo']),
  ]);
  assert.match(read(sideProject(Object.fromEntries(levels))).notes[0].text, /too many steps/);
});

it('no mix of commands and values crashes the import', () => {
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
      ...pick(RECORDING.steps),
      [pick(['url', 'key', 'value', 'selectors', 'count'])]: pick([...odd, [pick(odd)], 3]),
    }));
    assert.doesNotThrow(() => read({ title: 'Test', steps }), JSON.stringify(steps));
  }
});
