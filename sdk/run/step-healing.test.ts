// Changes that take another way of doing the step, and heals that only the step's outcome can confirm.
import { assert } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { failureOf, failuresOf, withTimeout } from '../../test/support/flows.mjs';
import { APP_URL, appTest, wordsOf } from '../../test/support/frame-app.js';
import { approveHeal, rejectHeal } from '../flow/heal-review.js';

const flowOf = (...steps) => ({
  format: 1,
  id: 'flow',
  name: 'Flow',
  secrets: [],
  steps: [['goto', { url: APP_URL }], ...steps].map(([command, args], at) => ({ id: `s${at}`, command, args })),
});

async function passes(app, flow, markup, logged, options) {
  app.deploy(markup);
  const result = await app.replay(withTimeout(flow), options);
  assert.deepEqual([failuresOf(result.run), result.logged], [[], logged]);
  return result.run;
}

async function fails(app, flow, markup, logged) {
  app.deploy(markup);
  const result = await app.replay(withTimeout(flow, 600));
  assert.deepEqual([!!failureOf(result.run), result.logged], [true, logged]);
  return failureOf(result.run);
}

const SHOW = `document.querySelector('output').textContent = 'Alerts go to your phone'`;
const alerts = (control) => `<h1>Settings</h1><div>${control}</div><output></output>`;
const BOX = alerts(`<label><input type="checkbox" onchange="${SHOW}"> Alerts</label>`);

appTest('a tick follows its box to a switch, a toggle button and a plain button', BOX, async (app) => {
  const flow = await app.record((user) => user.click('Alerts'));
  const press = (attributes, then) => alerts(`<button ${attributes} onclick="log('on'); ${then}">Alerts</button>`);
  const wrapped = `<div onclick="log('on'); this.firstChild.checked = true; ${SHOW}" style="cursor: pointer"><input type="checkbox" hidden><span>Alerts</span></div>`;
  await passes(app, flow, alerts(wrapped), ['on']);
  await passes(app, flow, press('aria-pressed="false"', `this.ariaPressed = true; ${SHOW}`), ['on']);
  const { heals } = await passes(app, flow, press('', SHOW), ['on']);
  assert.isTrue(heals[0].tried);

  await fails(app, flow, press('', ''), ['on']);
  const blind = { ...flow, steps: flow.steps.map((step) => ({ ...step, outcome: undefined })) };
  await fails(app, blind, press('', SHOW), []);
});

const RADIOS = alerts(
  ['Once', 'Daily'].map((text) => `<label><input type="radio" name="when">${text}</label>`).join(''),
);

appTest('a drawn option does not go by the one input of its group', RADIOS, async (app) => {
  const flow = flowOf(['setChecked', { checked: true, target: await app.target('label + label') }]);
  const group = (tag) =>
    alerts(`<input type="radio" checked hidden>${['Once', 'Daily'].map((text) => `<${tag} tabindex="0" onclick="log((this.checked = true))">${text}</${tag}>`).join('')}
      <script>document.querySelectorAll('x-radio').forEach((radio) => (radio.checked = false))</script>`);
  await passes(app, flow, group('x-radio'), ['true']);
  await fails(app, flow, group('span'), []);
});

const SELECT = `<label for="size">Size</label> <select id="size" onchange="log(this.value)"><option>Small<option>Large</select>`;
const combobox = (keeps = true) => `<span id="caption">Size</span>
  <div role="combobox" tabindex="0" aria-labelledby="caption" onclick="this.nextElementSibling.hidden = false">Small</div>
  <ul role="listbox" hidden onclick="log(event.target.textContent); this.hidden = true; if (${keeps}) this.previousElementSibling.textContent = event.target.textContent">
  <li role="option">Small</li><li role="option">Large</li></ul>`;

appTest('a choice follows its select to a combobox, and back', SELECT, async (app) => {
  const flow = flowOf(['select', { options: ['Large'], target: await app.target('select') }]);
  await passes(app, flow, combobox(), ['Large']);
  assert.match((await fails(app, flow, combobox(false), ['Large'])).why, /does not show that choice/);

  app.deploy(combobox());
  const clicks = await app.record(async (user) => {
    await user.click((page) => page.querySelector('[role=combobox]'));
    await user.click('Large');
  });
  await passes(app, clicks, SELECT, ['Large']);
});

const PASSWORD = `<label>Password <input type="password"></label><button>Sign in</button>`;

appTest('a password goes into a text field that masks it by itself', PASSWORD, async (app) => {
  const flow = await app.record(async (user) => {
    await user.click((page) => page.querySelector('input'));
    await sendKeys({ type: 'hunter22' });
    await user.click('Sign in');
  });
  const masked = `<script>let typed = ''</script>
    <label>Password <input oninput="typed += this.value.replaceAll('•', ''); this.value = '•'.repeat(typed.length)"></label>
    <button onclick="log(typed)">Sign in</button>`;
  const run = await passes(app, flow, masked, ['hunter22'], { variables: { [flow.secrets[0]]: 'hunter22' } });
  assert.notInclude(JSON.stringify(run), 'hunter22');
});

const ORDERS = [
  ['Ada', 'Paid', '€10'],
  ['Grace', 'Open', '€25'],
];
const refund = (name) => `<button onclick="log('${name}')">Refund</button>`;
const table = (orders) =>
  `<table><thead><tr><th>Customer<th>Status<th>Total<th></thead>${orders.map(([name, status, total]) => `<tr><td>${name}<td>${status}<td>${total}<td>${refund(name)}`).join('')}</table>`;
const cards = (orders) =>
  `<div>${orders.map(([name, status, total]) => `<article><h3>${name}</h3><dl><dt>Status<dd>${status}<dt>Total<dd>${total}</dl>${refund(name)}</article>`).join('')}</div>`;

appTest('a table that became cards keeps its clicks and its text checks', table(ORDERS), async (app) => {
  const flow = flowOf(
    ['assertText', { text: 'Open', target: await app.target('tbody tr:last-child td:nth-child(2)') }],
    ['click', { target: await app.target('tbody tr:last-child button') }],
  );
  await passes(app, flow, cards(ORDERS.toReversed()), ['Grace']);
  const swapped = [
    ['Ada', 'Open', '€10'],
    ['Grace', 'Paid', '€25'],
  ];
  assert.match(JSON.stringify(await fails(app, flow, cards(swapped), [])), /Paid/);
});

const action = (text, attributes = '') => `<button ${attributes} onclick="log('${text}')">${text}</button>`;
const toolbar = (rest) => `<h1>Report</h1><div>${action('Print')}${rest}</div><p>Ten rows</p>`;
const overflow = (item) =>
  toolbar(`<button aria-haspopup="menu" aria-label="More" onclick="this.nextElementSibling.innerHTML = document.querySelector('template').innerHTML">⋯</button>
    <div role="menu"></div><template>${action(item, 'role="menuitem"')}</template>`);

appTest(
  'a control that moved into a menu or a closed section takes a step more',
  toolbar(action('Export')),
  async (app) => {
    const flow = await app.record((user) => user.click('Export'));
    await passes(app, flow, toolbar(`<details><summary>Advanced</summary>${action('Export')}</details>`), ['Export']);
    await fails(app, flow, overflow('Delete'), []);

    const [heal] = (await passes(app, flow, overflow('Export'), ['Export'])).heals;
    const approved = approveHeal(flow, heal);
    assert.deepEqual(wordsOf(approved), ["Click 'More'", "Click 'Export'"]);
    assert.deepEqual((await app.replayGreen(approved)).logged, ['Export']);
    await fails(app, rejectHeal(flow, heal), overflow('Export'), []);
  },
);

const menu = (script) =>
  toolbar(`<button aria-expanded="false" onclick="${script}">Share</button><div hidden>${action('Export')}</div>`);

appTest(
  'a menu that no longer opens is not opened again',
  menu('this.nextElementSibling.hidden = false'),
  async (app) => {
    const flow = flowOf(['click', { target: await app.target('[aria-expanded]') }]);
    app.deploy(menu('').replace(' hidden', ''));
    flow.steps.push({ id: 'export', command: 'click', args: { target: await app.target('div div button') } });
    await fails(app, flow, menu(`log('Share'); this.nextElementSibling.hidden = logged.length < 2`), ['Share']);
  },
);

const tabs = (style, text, shown) =>
  `<h1 class="${style}">Mail</h1><div><button class="${style}">Reply</button><button aria-expanded="false" onclick="log('opened'); this.nextElementSibling.hidden = false">${text}</button>
  <p hidden>${shown}</p><button class="${style}">Print</button></div>`;

appTest(
  "a menu's button with other words counts if it shows what it did",
  tabs('old', 'Tools', 'Mark as unread'),
  async (app) => {
    const flow = await app.record((user) => user.click('Tools'));
    await passes(app, flow, tabs('new', 'Extras', 'Mark as unread'), ['opened']);
    await fails(app, flow, tabs('new', 'Extras', 'Buy more storage'), ['opened']);
  },
);

const saving = (classes) =>
  `<button onclick="log('saved'); document.querySelector('p').textContent = 'Saved'">Save</button><p ${classes}></p>`;

appTest('a box for errors that reports success is no error', saving('role="alert"'), async (app) => {
  const flow = await app.record((user) => user.click('Save'));
  await passes(app, flow, saving('role="alert" id="error-list" class="alert-success"'), ['saved']);
  await fails(app, flow, saving('role="alert" id="error-list"'), ['saved']);
});

const counter = (classes, [first, second]) => {
  const step = (by, name) =>
    `<button class="${name}" style="width: 30px; height: 30px" onclick="log(${by}); document.querySelector('b').textContent = 2 + ${by}"></button>`;
  return `<h1 class="${classes[2]}">Seats</h1><div>${step(first, classes[0])}<b class="${classes[2]}">2</b>${step(second, classes[1])}</div><p class="${classes[2]}">Per night</p>`;
};

appTest(
  'an unnamed control is found by its place in a restyled group',
  counter(['qa', 'qb', 'old'], [-1, 1]),
  async (app) => {
    const flow = await app.record((user) => user.click((page) => page.querySelector('.qb')));
    await passes(app, flow, counter(['left', 'right', 'new'], [-1, 1]), ['1']);
    app.deploy(counter(['left', 'right', 'new'], [1, -1]));
    assert.isOk(failureOf((await app.replay(withTimeout(flow))).run));
  },
);
